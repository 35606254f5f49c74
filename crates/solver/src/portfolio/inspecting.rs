//! The search for dead groups as a lane.

use std::ops::ControlFlow::{self, Break, Continue};

use super::Verdict;
use super::schedule::{Lane, SharedState, Status};
use crate::inspection::{Finding, Inspection};
use crate::proof;

impl<'a, const N: usize> Lane<'a, N> for Inspection<'a, N> {
    fn advance(&mut self, shared: &mut SharedState<'a, N>) -> ControlFlow<Verdict, Status> {
        let free_bytes = shared.free_bytes;
        let (explored, _) = shared.explored_and_opposite(self.way());
        match Inspection::advance(self, &mut explored.deadlocks, free_bytes) {
            Finding::Searching => Continue(Status::Working),
            Finding::Dead(groups) => Break(proof::of_dead_groups(explored.problem, &groups).into()),
            Finding::Nothing => Continue(Status::Finished),
        }
    }

    fn release(&mut self) {}

    fn bytes(&self) -> usize {
        Inspection::bytes(self)
    }

    fn is_exact(&self) -> bool {
        true
    }
}
