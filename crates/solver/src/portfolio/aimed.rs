//! Heads straight for the targets, by matching distance or by boxes in place.

use std::ops::ControlFlow::{self, Continue};

use super::Verdict;
use super::attempt::{Attempt, Attempts, Step};
use super::schedule::{Lane, Shared, Status};
use crate::board::Way;
use crate::fess::{Aim, Aiming, Search};

/// These searches vary little between attempts, and win by persistence in tight mazes.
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
    fn advance(&mut self, shared: &mut Shared<'a, N>) -> ControlFlow<Verdict, Status> {
        let course = shared.half(self.way).course;
        let attempt = self.attempt.get_or_insert_with(|| {
            let settings = self.attempts.next();
            let aim = Aim::new(
                course,
                self.aiming,
                course.targets,
                course.distances.clone(),
            );
            let policy = aim.policy(settings.round, settings.seed);
            Attempt::new(
                self.way,
                Search::new(course, aim, policy),
                settings.patience.saturating_mul(EXTRA_PATIENCE),
            )
        });
        match attempt.advance(shared)? {
            Step::Going => {}
            Step::Stalled => self.release(),
            Step::Exhausted => return Continue(attempt.exhausted()),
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
