//! One-at-a-time delivery as a lane.

use super::Verdict;
use super::schedule::{Lane, Shared, Status};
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
    fn advance(&mut self, shared: &mut Shared<'a, N>) -> Result<Status, Verdict> {
        let delivery = match &mut self.delivery {
            Some(delivery) => delivery,
            none => {
                let (pushing, pulling) =
                    (shared.half(Way::Push).course, shared.half(Way::Pull).course);
                none.insert(Delivery::new(pushing, pulling, self.seed)?)
            }
        };
        match delivery.advance()? {
            Progress::Searching => Ok(Status::Working),
            Progress::Solved(moves) => Err(shared.solved(moves)),
            Progress::GaveUp => Ok(Status::Retired),
        }
    }

    fn release(&mut self) {}

    fn bytes(&self) -> usize {
        self.delivery.as_ref().map_or(0, Delivery::bytes)
    }
}
