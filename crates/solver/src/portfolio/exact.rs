//! A* as a lane.

use std::ops::ControlFlow::{self, Break, Continue};

use super::Verdict;
use super::schedule::{Lane, SharedState, Status};
use crate::astar::{AStar, Progress};
use crate::board::Way;
use crate::{Limit, Proof};

pub(super) struct Exact<'a, const N: usize> {
    way: Way,
    optimal_only: bool,
    search: Option<AStar<'a, N>>,
}

impl<const N: usize> Exact<'_, N> {
    pub(super) fn new(way: Way) -> Self {
        Self {
            way,
            optimal_only: false,
            search: None,
        }
    }

    pub(super) fn optimal_only(self) -> Self {
        Self {
            optimal_only: true,
            ..self
        }
    }
}

impl<'a, const N: usize> Lane<'a, N> for Exact<'a, N> {
    fn advance(&mut self, shared: &mut SharedState<'a, N>) -> ControlFlow<Verdict, Status> {
        let (explored, _) = shared.explored_and_opposite(self.way);
        let search = self
            .search
            .get_or_insert_with(|| AStar::new(explored.problem));
        let progress = search.advance(&mut explored.deadlocks);
        let max_pushes = explored.problem.budget.max_pushes;
        shared.at_least = shared.at_least.max(search.lower_bound());
        match progress {
            Progress::Searching if shared.at_least as usize > max_pushes => {
                Break(Limit::Pushes.into())
            }
            Progress::Searching => Continue(Status::Working),
            Progress::Solved(moves)
                if self.optimal_only && moves.len() > shared.at_least as usize =>
            {
                Continue(Status::Finished)
            }
            Progress::Solved(moves) => Break(shared.solved(moves)),
            Progress::Exhausted(witness) => Break(Proof::from(witness).into()),
            Progress::GaveUp => Continue(Status::Finished),
        }
    }

    fn release(&mut self) {}

    fn bytes(&self) -> usize {
        self.search.as_ref().map_or(0, AStar::bytes)
    }

    fn is_exact(&self) -> bool {
        true
    }
}
