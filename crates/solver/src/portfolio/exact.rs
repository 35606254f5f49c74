//! A* as a lane.

use super::Verdict;
use super::schedule::{Lane, Shared, Status};
use crate::Proof;
use crate::astar::{AStar, Progress};
use crate::board::Way;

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
    fn advance(&mut self, shared: &mut Shared<'a, N>) -> Result<Status, Verdict> {
        let (half, _) = shared.facing(self.way);
        let search = self.search.get_or_insert_with(|| AStar::new(half.course));
        let progress = search.advance(&mut half.deadlocks);
        shared.at_least = shared.at_least.max(search.lower_bound());
        match progress {
            Progress::Searching => Ok(Status::Working),
            Progress::Solved(moves)
                if self.optimal_only && moves.len() > shared.at_least as usize =>
            {
                Ok(Status::Retired)
            }
            Progress::Solved(moves) => Err(shared.solved(moves)),
            Progress::Exhausted(witness) => Err(Proof::from(witness).into()),
            Progress::GaveUp => Ok(Status::Retired),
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
