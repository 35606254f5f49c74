//! Heads straight for the targets, by matching distance or by boxes in place.

use std::ops::ControlFlow::{self, Continue};

use super::Verdict;
use super::attempt::{Attempt, AttemptStatus, Attempts};
use super::schedule::{Lane, SharedState, Status};
use crate::board::Way;
use crate::fess::{Aim, Aiming, Search};

/// A new attempt differs little from the last here, and tight mazes need long ones, so each may go
/// this many times longer without progress.
const EXTRA_PATIENCE: u64 = 20;

pub(super) struct Aimed<'a, const N: usize> {
    way: Way,
    aiming: Aiming,
    attempts: Attempts,
    attempt: Option<Attempt<'a, N>>,
}

impl<const N: usize> Aimed<'_, N> {
    pub(super) fn new(way: Way, aiming: Aiming, seed: u64) -> Self {
        Self {
            way,
            aiming,
            attempts: Attempts::new(seed),
            attempt: None,
        }
    }
}

impl<'a, const N: usize> Lane<'a, N> for Aimed<'a, N> {
    fn advance(&mut self, shared: &mut SharedState<'a, N>) -> ControlFlow<Verdict, Status> {
        let problem = shared.explored(self.way).problem;
        let attempt = self.attempt.get_or_insert_with(|| {
            let settings = self.attempts.next();
            let aim = Aim::new(
                problem,
                self.aiming,
                problem.targets,
                problem.distances.clone(),
            );
            let policy = aim.policy(settings.round, settings.seed);
            Attempt::new(
                self.way,
                Search::new(problem, aim, policy),
                settings.patience.saturating_mul(EXTRA_PATIENCE),
            )
        });
        match attempt.advance(shared)? {
            AttemptStatus::Searching => {}
            AttemptStatus::Stalled => self.release(),
            AttemptStatus::Exhausted => return Continue(attempt.exhausted()),
        }
        Continue(Status::Working)
    }

    fn release(&mut self) {
        self.attempt = None;
    }

    fn bytes(&self) -> usize {
        self.attempt
            .as_ref()
            .map_or(0, |attempt| attempt.search.bytes())
    }
}
