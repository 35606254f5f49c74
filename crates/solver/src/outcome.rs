//! The solver's three answers.

use std::fmt;

use sokoban_engine::{Level, Lurd, ReplayError};

use crate::Proof;

/// What a search found out. There will never be a fourth answer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// There is a solution, and it has been replayed.
    Solvable(Solution),
    /// There is proof that no solution exists.
    Unsolvable(Proof),
    /// The search stopped before it could tell.
    Unknown(Limit),
}

impl Outcome {
    /// `solvable`, `unsolvable` or `unknown`.
    pub fn status(&self) -> &'static str {
        match self {
            Self::Solvable(_) => "solvable",
            Self::Unsolvable(_) => "unsolvable",
            Self::Unknown(_) => "unknown",
        }
    }

    /// The solution, if one was found.
    pub fn solution(&self) -> Option<&Solution> {
        match self {
            Self::Solvable(solution) => Some(solution),
            _ => None,
        }
    }
}

/// Moves that win a level under the engine's rules.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Solution {
    lurd: Lurd,
    pub(crate) optimal: bool,
}

impl Solution {
    /// The only way to make a solution, so none is returned without a replay.
    pub(crate) fn replayed(
        level: &Level,
        moves: &Lurd,
        optimal: bool,
    ) -> Result<Self, ReplayError> {
        let lurd = level.verify(moves)?;
        Ok(Self { lurd, optimal })
    }

    /// The moves.
    pub fn lurd(&self) -> &Lurd {
        &self.lurd
    }

    /// Whether it is proved that no solution has fewer pushes or, after a search
    /// [by moves](crate::Options::by), fewer moves.
    pub fn is_optimal(&self) -> bool {
        self.optimal
    }
}

/// What stopped a search. It prints as a sentence.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Limit {
    Time,
    Work,
    Memory,
    Cancelled,
    /// The chosen strategy ran out of ideas, and is not one that can prove a level unsolvable.
    Strategy,
    /// It is proved that no solution is within the [push limit](crate::Options::push_limit).
    Pushes,
}

impl fmt::Display for Limit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Time => "the time limit was reached",
            Self::Work => "the work limit was reached",
            Self::Memory => "the memory limit was reached",
            Self::Cancelled => "the search was cancelled",
            Self::Strategy => "this strategy found no solution and cannot prove that there is none",
            Self::Pushes => "no solution is within the limit on pushes",
        })
    }
}
