//! Opens up one end of the level, then aims at that open position from the other end.

use std::ops::ControlFlow::{self, Continue};
use std::rc::Rc;

use super::attempt::{Attempt, Attempts, Settings, Step};
use super::schedule::{Lane, Shared, Status};
use super::{Verdict, or_end};
use crate::board::Way;
use crate::distances::Distances;
use crate::fess::{Aim, Aiming, Scatter, Search};

enum Phase<'a, const N: usize> {
    Idle,
    Scattering(Attempt<'a, N>, Settings),
    Aiming(Attempt<'a, N>),
}

pub(super) struct Scattered<'a, const N: usize> {
    /// The direction that aims. The other one scatters.
    way: Way,
    attempts: Attempts,
    phase: Phase<'a, N>,
}

impl<'a, const N: usize> Scattered<'a, N> {
    pub(super) fn new(way: Way, seed: u64) -> Self {
        Self {
            way,
            attempts: Attempts::new(seed),
            phase: Phase::Idle,
        }
    }

    fn scatter(&mut self, shared: &Shared<'a, N>) -> Phase<'a, N> {
        let settings = self.attempts.next();
        let back = shared.half(self.way.reversed()).course;
        let course = shared.half(self.way).course;
        let guide = Scatter::new(back, course, settings.round);
        let search = Search::new(back, guide, Scatter::<N>::policy(settings.seed));
        Phase::Scattering(
            Attempt::new(back.way, search, settings.patience / 2),
            settings,
        )
    }
}

fn aim_at_best<'a, const N: usize>(
    shared: &Shared<'a, N>,
    way: Way,
    scatter: &Search<N>,
    settings: Settings,
) -> ControlFlow<Verdict, Phase<'a, N>> {
    let Some((_, node)) = scatter.best() else {
        return Continue(Phase::Idle);
    };
    let course = shared.half(way).course;
    let targets = *shared.half(way.reversed()).tree.boxes(node);
    let squares: Vec<_> = targets.iter().collect();
    let distances = or_end(Distances::new(
        course.board.layout,
        course.walls,
        way,
        &squares,
        course.budget,
    ))?;
    let aim = Aim::new(course, Aiming::Open, targets, Rc::new(distances));
    let policy = aim.policy(settings.round, settings.seed);
    Continue(Phase::Aiming(Attempt::new(
        way,
        Search::new(course, aim, policy),
        2 * settings.patience,
    )))
}

impl<'a, const N: usize> Lane<'a, N> for Scattered<'a, N> {
    fn advance(&mut self, shared: &mut Shared<'a, N>) -> ControlFlow<Verdict, Status> {
        match &mut self.phase {
            Phase::Idle => self.phase = self.scatter(shared),
            Phase::Scattering(attempt, settings) => match attempt.advance(shared)? {
                Step::Going => {}
                Step::Stalled => {
                    self.phase = aim_at_best(shared, self.way, &attempt.search, *settings)?
                }
                Step::Exhausted => return Continue(Status::Retired),
            },
            Phase::Aiming(attempt) => match attempt.advance(shared)? {
                Step::Going => {}
                Step::Stalled | Step::Exhausted => self.release(),
            },
        }
        Continue(Status::Working)
    }

    fn release(&mut self) {
        self.phase = Phase::Idle;
    }

    fn bytes(&self) -> usize {
        match &self.phase {
            Phase::Idle => 0,
            Phase::Scattering(attempt, _) | Phase::Aiming(attempt) => attempt.search.bytes(),
        }
    }
}
