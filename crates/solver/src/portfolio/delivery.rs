//! One-at-a-time delivery as a lane.

use std::ops::ControlFlow::{self, Break, Continue};

use super::schedule::{Lane, SharedState, Status};
use super::{Verdict, or_end};
use crate::board::Way;
use crate::delivery::Delivery;
use crate::progress::Progress;

pub(super) struct Delivering<'a, const N: usize> {
    seed: u64,
    delivery: Option<Delivery<'a, N>>,
}

impl<const N: usize> Delivering<'_, N> {
    pub(super) fn new(seed: u64) -> Self {
        Self {
            seed,
            delivery: None,
        }
    }
}

impl<'a, const N: usize> Lane<'a, N> for Delivering<'a, N> {
    fn advance(&mut self, shared: &mut SharedState<'a, N>) -> ControlFlow<Verdict, Status> {
        let delivery = match &mut self.delivery {
            Some(delivery) => delivery,
            none => {
                let (pushing, pulling) = (
                    shared.explored(Way::Push).problem,
                    shared.explored(Way::Pull).problem,
                );
                none.insert(or_end(Delivery::new(pushing, pulling, self.seed))?)
            }
        };
        match or_end(delivery.advance())? {
            Progress::Searching => Continue(Status::Working),
            Progress::Solved(moves) => Break(shared.solved(moves)),
            Progress::GaveUp => Continue(Status::Finished),
        }
    }

    fn release(&mut self) {}

    fn bytes(&self) -> usize {
        self.delivery.as_ref().map_or(0, Delivery::bytes)
    }
}
