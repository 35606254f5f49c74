//! A sprint from one end of the level as a lane. It never starts again: it gains by sheer numbers.

use std::ops::ControlFlow::{self, Break, Continue};

use super::Verdict;
use super::schedule::{Lane, SharedState, Status};
use crate::board::Way;
use crate::progress::Progress;
use crate::roots::Roots;
use crate::sprint::{Course, Sprint};

pub(super) struct Sprinting<const N: usize> {
    way: Way,
    course: Course,
    sprint: Option<Sprint<N>>,
}

impl<const N: usize> Sprinting<N> {
    /// Two that solve different levels: one is sharper, and the other quicker and more curious.
    pub(super) fn pair(way: Way, seed: u64) -> [Self; 2] {
        [(true, 4), (false, 2)].map(|(matches, weight)| Self {
            way,
            course: Course {
                matches,
                region_weight: varied(weight, seed),
                seeks_novelty: !matches,
            },
            sprint: None,
        })
    }
}

/// Goes round the weights from 0 to 7.
fn varied(weight: usize, turns: u64) -> usize {
    (weight + 3 * (turns % 8) as usize) % 8
}

impl<'a, const N: usize> Lane<'a, N> for Sprinting<N> {
    fn advance(&mut self, shared: &mut SharedState<'a, N>) -> ControlFlow<Verdict, Status> {
        let (explored, other) = shared.explored_and_opposite(self.way);
        let problem = explored.problem;
        let sprint = self
            .sprint
            .get_or_insert_with(|| Sprint::new(problem, self.course));
        match sprint.advance(explored, other) {
            Progress::Searching => Continue(Status::Working),
            Progress::Solved(moves) => Break(shared.solved(moves)),
            Progress::GaveUp if Roots::of(problem).complete.is_some() => {
                Continue(Status::OnlyProofLeft)
            }
            Progress::GaveUp => Continue(Status::Finished),
        }
    }

    fn release(&mut self) {
        self.sprint = None;
        // The same search would only fill the memory again.
        self.course.region_weight = varied(self.course.region_weight, 1);
    }

    fn bytes(&self) -> usize {
        self.sprint.as_ref().map_or(0, Sprint::bytes)
    }
}
