//! When to give up on a search and start another.
//!
//! A search that is going to succeed mostly does so soon, and a slightly different one often
//! succeeds where it is stuck. So a lane makes one attempt after another, and lets each go longer
//! without progress.

use std::ops::ControlFlow::{self, Break, Continue};

use super::Verdict;
use super::schedule::{SharedState, Status};
use crate::board::{Way, scramble};
use crate::fess::{Rank, Search};
use crate::progress::Progress;

const FIRST_PATIENCE_TICKS: u64 = 1_000_000;

/// Numbers a lane's attempts.
pub(super) struct Attempts {
    made: u64,
    seed: u64,
    patience: u64,
}

/// The settings that differ from one attempt to the next.
#[derive(Clone, Copy)]
pub(super) struct Settings {
    /// Counts up from attempt to attempt, to go round a list of recipes.
    pub(super) round: usize,
    pub(super) seed: u64,
    /// The ticks to go on for without reaching a better position.
    pub(super) patience: u64,
}

impl Attempts {
    pub(super) fn new(seed: u64) -> Self {
        Self {
            made: 0,
            seed,
            patience: FIRST_PATIENCE_TICKS,
        }
    }

    pub(super) fn next(&mut self) -> Settings {
        let settings = Settings {
            round: (self.made + 3 * self.seed) as usize,
            seed: scramble(self.seed << 32 | self.made),
            patience: self.patience,
        };
        self.made += 1;
        self.patience = self.patience.saturating_add(self.patience / 4);
        settings
    }
}

/// Notices when the best rank has stopped improving.
pub(super) struct Stall {
    patience: u64,
    best: Option<Rank>,
    idle: u64,
}

impl Stall {
    pub(super) fn after(patience: u64) -> Self {
        Self {
            patience,
            best: None,
            idle: 0,
        }
    }

    /// Takes in a step's ticks and the best rank after it.
    pub(super) fn is_stalled(&mut self, ticks: u64, best: Option<Rank>) -> bool {
        self.idle = if best == self.best {
            self.idle + ticks
        } else {
            0
        };
        self.best = best;
        self.idle > self.patience
    }
}

pub(super) enum AttemptStatus {
    Searching,
    Stalled,
    /// Every position has been tried.
    Exhausted,
}

/// A feature-space search that ends when it stalls.
pub(super) struct Attempt<'a, const N: usize> {
    pub(super) search: Search<'a, N>,
    way: Way,
    stall: Stall,
}

impl<'a, const N: usize> Attempt<'a, N> {
    pub(super) fn new(way: Way, search: Search<'a, N>, patience: u64) -> Self {
        let stall = Stall::after(patience);
        Self { search, way, stall }
    }

    /// The status of a lane whose search has run out of positions. If it started from every root,
    /// the level has no solution and only the proof is missing.
    pub(super) fn exhausted(&self) -> Status {
        // With spare goals, pulling may have left out some ways to end.
        if self.search.has_every_root() {
            Status::OnlyProofLeft
        } else {
            Status::Finished
        }
    }

    pub(super) fn advance(
        &mut self,
        shared: &mut SharedState<'a, N>,
    ) -> ControlFlow<Verdict, AttemptStatus> {
        let (explored, other) = shared.explored_and_opposite(self.way);
        let budget = explored.problem.budget;
        let start = budget.spent();
        match self.search.advance(explored, other) {
            Progress::Solved(moves) => Break(shared.solved(moves)),
            Progress::GaveUp => Continue(AttemptStatus::Exhausted),
            Progress::Searching => {
                let best = self.search.best().map(|(rank, _)| rank);
                let stalled = self.stall.is_stalled(budget.spent() - start, best);
                Continue(if stalled {
                    AttemptStatus::Stalled
                } else {
                    AttemptStatus::Searching
                })
            }
        }
    }
}
