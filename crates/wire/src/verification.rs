//! Verdicts.

use std::fmt;

use serde::{Deserialize, Serialize};

/// What is known about whether a map can be solved.
#[derive(Clone, Debug, Deserialize, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct Verification {
    pub status: Status,
    /// Of the best known solution by pushes.
    #[cfg_attr(feature = "openapi", schema(format = Int32))]
    pub pushes: Option<usize>,
    /// Of the best known solution by pushes.
    #[cfg_attr(feature = "openapi", schema(format = Int32))]
    pub moves: Option<usize>,
    /// Whether it is proved that no solution has fewer pushes.
    pub optimal: Option<bool>,
    /// Who gave the first solution or the proof. A map's `best_solutions` say who holds the best.
    #[cfg_attr(feature = "openapi", schema(value_type = Option<Prover>))]
    pub proved_by: Option<String>,
    /// Why the map is unsolvable, or why the search gave up.
    pub reason: Option<String>,
}

/// How far verification has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Status {
    Queued,
    Running,
    Solvable,
    Unsolvable,
    /// The budget ran out, or a newer service used a word that this release does not know.
    #[serde(other)]
    Unknown,
}

impl Status {
    /// Whether the verdict is still to come.
    pub fn is_pending(self) -> bool {
        matches!(self, Self::Queued | Self::Running)
    }

    /// Its word in JSON.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Queued => "queued",
            Self::Running => "running",
            Self::Solvable => "solvable",
            Self::Unsolvable => "unsolvable",
            Self::Unknown => "unknown",
        }
    }

    /// The status with exactly this word. Deserializing takes any other word for `Unknown`.
    pub fn from_word(word: &str) -> Option<Self> {
        use Status::*;
        let all = [Queued, Running, Solvable, Unsolvable, Unknown];
        all.into_iter().find(|status| status.as_str() == word)
    }
}

impl fmt::Display for Status {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}

/// Who gave a solution, or the proof that there is none.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Prover {
    Solver,
    Author,
    Player,
}

impl Prover {
    /// Its word in [`Verification::proved_by`].
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Solver => "solver",
            Self::Author => "author",
            Self::Player => "player",
        }
    }
}

#[derive(Debug, Deserialize, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct HintRequest {
    /// The moves played so far, as LURD text. Empty for the start.
    #[cfg_attr(feature = "openapi", schema(example = ""))]
    pub moves: String,
}

/// What to do in a position.
#[derive(Clone, Debug, Deserialize, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct Hint {
    /// Of the position: `solvable`, `unsolvable` or `unknown`.
    pub status: Status,
    /// If solvable: the moves to the end of the next push. Empty once the map is won.
    pub moves: Option<String>,
    /// Otherwise: how many pushes to take back. Null if no earlier position is known to be better.
    #[cfg_attr(feature = "openapi", schema(format = Int32))]
    pub undo: Option<usize>,
}
