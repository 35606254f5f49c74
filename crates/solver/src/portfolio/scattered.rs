//! Opens up one end of the level, then aims at that open position from the other end.

use std::ops::ControlFlow::{self, Continue};
use std::rc::Rc;

use super::attempt::{Attempt, AttemptStatus, Attempts, Settings};
use super::schedule::{Lane, SharedState, Status};
use super::{Verdict, or_end};
use crate::board::Way;
use crate::fess::{Aim, Aiming, Scatter, Scattering, Search};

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

    fn scatter(&mut self, shared: &SharedState<'a, N>) -> Phase<'a, N> {
        let settings = self.attempts.next();
        let back = shared.explored(self.way.reversed()).problem;
        let problem = shared.explored(self.way).problem;
        let scattering = [Scattering::Spread, Scattering::Far][settings.round % 2];
        let guide = Scatter::new(back, problem, scattering);
        let search = Search::new(back, guide, Scatter::<N>::policy(settings.seed));
        Phase::Scattering(
            Attempt::new(back.way, search, settings.patience / 2),
            settings,
        )
    }
}

fn aim_at_best<'a, const N: usize>(
    shared: &SharedState<'a, N>,
    way: Way,
    scatter: &Search<N>,
    settings: Settings,
) -> ControlFlow<Verdict, Phase<'a, N>> {
    let Some((_, node)) = scatter.best() else {
        return Continue(Phase::Idle);
    };
    let problem = shared.explored(way).problem;
    let targets = *shared.explored(way.reversed()).tree.boxes(node);
    let distances = or_end(problem.distances_to(&targets))?;
    let aim = Aim::new(problem, Aiming::Open, targets, Rc::new(distances));
    let policy = aim.policy(settings.round, settings.seed);
    Continue(Phase::Aiming(Attempt::new(
        way,
        Search::new(problem, aim, policy),
        2 * settings.patience,
    )))
}

impl<'a, const N: usize> Lane<'a, N> for Scattered<'a, N> {
    fn advance(&mut self, shared: &mut SharedState<'a, N>) -> ControlFlow<Verdict, Status> {
        match &mut self.phase {
            Phase::Idle => self.phase = self.scatter(shared),
            Phase::Scattering(attempt, settings) => match attempt.advance(shared)? {
                AttemptStatus::Searching => {}
                AttemptStatus::Stalled => {
                    self.phase = aim_at_best(shared, self.way, &attempt.search, *settings)?
                }
                AttemptStatus::Exhausted => return Continue(Status::Finished),
            },
            Phase::Aiming(attempt) => match attempt.advance(shared)? {
                AttemptStatus::Searching => {}
                AttemptStatus::Stalled | AttemptStatus::Exhausted => self.release(),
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
