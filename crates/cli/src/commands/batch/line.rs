//! The result for one level.

use std::time::Duration;

use serde::Serialize;
use sokoban_engine::Lurd;
use sokoban_formats::BadLevel;
use sokoban_solver::{Limit, Measure, Proof};

use crate::difficulty::Difficulty;
use crate::output::length;

/// What the work on one level came to.
pub(crate) enum Finding {
    Solved {
        moves: Lurd,
        /// Whether the measured count is proved fewest.
        optimal: bool,
        /// The solution that was shortened, if it was the user's.
        given: Option<Lurd>,
    },
    Unsolvable(Proof),
    Stopped(Limit),
    /// There is no solution to shorten.
    NothingSaved,
    Invalid(BadLevel),
}

impl Finding {
    pub(super) fn solution(&self) -> Option<&Lurd> {
        match self {
            Self::Solved { moves, .. } => Some(moves),
            _ => None,
        }
    }
}

#[derive(Serialize)]
struct Length {
    pushes: usize,
    moves: usize,
}

#[derive(Serialize)]
pub(super) struct Line {
    pub(super) level: usize,
    pub(super) title: Option<String>,
    status: &'static str,
    solution: Option<String>,
    pub(super) pushes: Option<usize>,
    pub(super) moves: Option<usize>,
    optimal: bool,
    pub(super) seconds: f64,
    reason: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    given: Option<Length>,
    #[serde(skip)]
    by: Measure,
    /// Absent unless asked for, and then null without a solution.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) difficulty: Option<Option<Difficulty>>,
    #[serde(skip)]
    pub(super) verdict: Verdict,
    /// What the user can do about an `unknown`.
    #[serde(skip)]
    remedy: &'static str,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Verdict {
    Solvable,
    Unsolvable,
    Unknown,
    /// To scripts this is `unknown`, since `status` has only three values.
    Invalid,
}

impl Verdict {
    pub(super) const ALL: [Self; 4] = [
        Self::Solvable,
        Self::Unsolvable,
        Self::Unknown,
        Self::Invalid,
    ];

    pub(super) fn word(self) -> &'static str {
        ["solvable", "unsolvable", "unknown", "invalid"][self as usize]
    }
}

impl Line {
    pub(super) fn new(
        level: usize,
        title: Option<&str>,
        finding: &Finding,
        by: Measure,
        took: Duration,
    ) -> Self {
        let lurd = finding.solution();
        let (verdict, reason) = match finding {
            Finding::Solved { .. } => (Verdict::Solvable, None),
            Finding::Unsolvable(proof) => (Verdict::Unsolvable, Some(proof.to_string())),
            Finding::Stopped(limit) => (Verdict::Unknown, Some(limit.to_string())),
            Finding::NothingSaved => (Verdict::Unknown, Some("no saved game wins".to_owned())),
            Finding::Invalid(fault) => (Verdict::Invalid, Some(fault.to_string())),
        };
        let (optimal, given) = match finding {
            Finding::Solved { optimal, given, .. } => (*optimal, given.as_ref()),
            _ => (false, None),
        };
        Self {
            level,
            title: title.map(str::to_owned),
            status: match verdict {
                Verdict::Invalid => Verdict::Unknown.word(),
                other => other.word(),
            },
            solution: lurd.map(ToString::to_string),
            pushes: lurd.map(Lurd::pushes),
            moves: lurd.map(Lurd::moves),
            optimal,
            seconds: took.as_micros() as f64 / 1e6,
            reason,
            given: given.map(|given| Length {
                pushes: given.pushes(),
                moves: given.moves(),
            }),
            by,
            difficulty: None,
            verdict,
            remedy: match finding {
                Finding::Stopped(Limit::Time) => ". Raise --time-limit",
                Finding::Stopped(Limit::Memory) => ". Raise --memory-limit",
                _ => "",
            },
        }
    }

    pub(super) fn text(&self) -> String {
        let verdict = self.verdict.word();
        let (Some(lurd), Some(pushes), Some(moves)) = (&self.solution, self.pushes, self.moves)
        else {
            let reason = self.reason.as_deref().unwrap_or_default();
            return format!("{verdict}: {reason}{}", self.remedy);
        };
        let mut summary = length(pushes, moves, self.optimal.then_some(self.by));
        if let Some(given) = &self.given {
            summary += &match (given.pushes, given.moves) == (pushes, moves) {
                true => ", as given".to_owned(),
                false => format!(", from {}", length(given.pushes, given.moves, None)),
            };
        }
        let mut why = String::new();
        if let Some(Some(rated)) = &self.difficulty {
            summary += &format!(", {}", rated.summary());
            why = rated.why();
        }
        format!(
            "{verdict}: {summary}, found in {:.3} s{why}\n{lurd}",
            self.seconds
        )
    }
}
