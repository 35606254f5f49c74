//! From measures to a score. Public only so that the benchmark can fit the weights.
//!
//! Logarithms come from `libm`, since the standard library's differ between machines.

use libm::{log, log1p};
use sokoban_engine::Level;
use sokoban_solver::Limit;

use crate::essence::essence;
use crate::{Limits, estimate, exact};

/// The weights of [`Exact::terms`], which the `people` benchmark fits.
pub const EXACT_WEIGHTS: [f64; 3] = [0.21, 0.2, 0.17];

/// The weights of [`Estimate::terms`], which the benchmark fits to give the same effort.
pub const ESTIMATE_WEIGHTS: [f64; 2] = [0.42, 0.08];

/// The effort that scores 50. It places the labels.
const MIDDLING_EFFORT: f64 = 1.1;

/// This many boxes count even if each goes straight to its place. More of the same is routine.
const BOXES_IN_MIND: usize = 3;

/// What is known of a level.
#[derive(Clone, Copy, Debug)]
#[allow(missing_docs)]
pub enum Measures {
    Exact(Exact),
    Estimate(Estimate),
}

/// The measures of a level whose positions were all listed.
#[derive(Clone, Copy, Debug)]
pub struct Exact {
    /// Of the solution that has the fewest.
    pub(crate) trips: Trips,
    /// That a short-sighted player wins.
    pub(crate) chance: f64,
    /// The share of the positions from which there is still a win.
    pub(crate) winnable: f64,
    /// This only words a reason.
    pub(crate) are_most_first_pushes_fatal: bool,
}

/// The measures of one solution.
#[derive(Clone, Copy, Debug)]
pub struct Estimate {
    pub(crate) trips: Trips,
    /// Straight stretches that take a box further from the storage locations.
    pub(crate) detours: f64,
    /// How often a player who never thinks ahead is stuck.
    pub(crate) knots: usize,
    /// Whether no solution was found, so that the measures are guessed from a sketch.
    pub(crate) is_sketched: bool,
}

/// How often a solution takes up a box, pushes it some way and leaves it.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Trips {
    /// One for each box that does not start stored.
    pub(crate) needed: usize,
    /// All the others.
    pub(crate) returns: usize,
}

impl Trips {
    pub(crate) fn new(level: &Level, trips: usize) -> Self {
        let loose = level.boxes().iter().filter(|&&at| !level.is_storage(at));
        let needed = loose.count();
        let returns = trips.saturating_sub(needed);
        Self { needed, returns }
    }

    /// Each conflict between boxes brings one more of them to mind.
    fn term(self, conflicts: usize) -> f64 {
        let counted = self.returns + self.needed.min(BOXES_IN_MIND + conflicts);
        log(counted.max(1) as f64)
    }
}

impl Exact {
    /// Those of a level in which there is nothing to do.
    const NOTHING: Self = Self {
        trips: Trips {
            needed: 0,
            returns: 0,
        },
        chance: 1.0,
        winnable: 1.0,
        are_most_first_pushes_fatal: false,
    };

    /// Trips, luck and traps. Each is 0 for a corridor.
    pub fn terms(&self) -> [f64; 3] {
        let luck = log1p(-log(self.chance.max(f64::MIN_POSITIVE)));
        [
            self.trips.term(self.trips.returns),
            luck,
            -log(self.winnable),
        ]
    }
}

impl Estimate {
    /// Estimates a level even if it could be measured exactly.
    pub fn of(level: &Level) -> Option<Self> {
        estimate::measure(&essence(level)?, &Limits::default()).ok()
    }

    /// Trips and detours.
    pub fn terms(&self) -> [f64; 2] {
        // A knot is a conflict even if the right order of the boxes needs no return.
        let conflicts = self.trips.returns + self.knots;
        // Steering a box round is routine unless others are in the way.
        let detours = self.detours.min(2.0 * (1 + conflicts) as f64);
        [self.trips.term(conflicts), log1p(detours)]
    }
}

impl Measures {
    /// Measures a level exactly if it can.
    pub fn of(level: &Level, limits: &Limits) -> Result<Self, Limit> {
        limits.check(0)?;
        let Some(level) = essence(level) else {
            return Ok(Self::Exact(Exact::NOTHING));
        };
        Ok(match exact::measure(&level, limits)? {
            Some(exact) => Self::Exact(exact),
            None => Self::Estimate(estimate::measure(&level, limits)?),
        })
    }

    /// What the level adds to the logarithm of the odds that a play fails.
    pub fn effort(&self) -> f64 {
        match self {
            Self::Exact(exact) => weighed(&exact.terms(), &EXACT_WEIGHTS),
            Self::Estimate(estimate) => weighed(&estimate.terms(), &ESTIMATE_WEIGHTS),
        }
    }
}

/// The sum of the terms, each times its weight.
pub fn weighed(terms: &[f64], weights: &[f64]) -> f64 {
    terms
        .iter()
        .zip(weights)
        .map(|(term, weight)| term * weight)
        .sum()
}

/// From 0 to 100, to one decimal place.
pub fn score(effort: f64) -> f64 {
    // The cube spreads the efforts of real puzzles over the labels. The rest orders trivial ones.
    let odds = |effort: f64| effort * effort * effort + effort / 20.0;
    (1000.0 * odds(effort) / (odds(effort) + odds(MIDDLING_EFFORT))).round() / 10.0
}
