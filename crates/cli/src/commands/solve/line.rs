//! The result for one level.

use std::time::Duration;

use serde::Serialize;
use sokoban_engine::{Level, Lurd};
use sokoban_formats::BadLevel;
use sokoban_solver::{Limit, Outcome, Solution};

use crate::output::length;

#[derive(Serialize)]
pub(super) struct Line {
    pub(super) level: usize,
    pub(super) title: Option<String>,
    status: &'static str,
    solution: Option<String>,
    pub(super) pushes: Option<usize>,
    pub(super) moves: Option<usize>,
    pub(super) optimal: bool,
    pub(super) seconds: f64,
    reason: Option<String>,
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

#[derive(Serialize)]
pub(super) struct Difficulty {
    score: f64,
    label: &'static str,
}

impl Difficulty {
    pub(super) fn of(level: &Level) -> Self {
        let rated = sokoban_difficulty::rate(level);
        Self {
            score: rated.score,
            label: rated.label.as_str(),
        }
    }
}

impl Line {
    pub(super) fn new(
        level: usize,
        title: Option<&str>,
        outcome: Result<&Outcome, &BadLevel>,
        took: Duration,
    ) -> Self {
        let solution = outcome.ok().and_then(Outcome::solution);
        let lurd = solution.map(Solution::lurd);
        let (verdict, reason) = match outcome {
            Ok(Outcome::Solvable(_)) => (Verdict::Solvable, None),
            Ok(Outcome::Unsolvable(proof)) => (Verdict::Unsolvable, Some(proof.to_string())),
            Ok(Outcome::Unknown(limit)) => (Verdict::Unknown, Some(limit.to_string())),
            Err(fault) => (Verdict::Invalid, Some(fault.to_string())),
        };
        Self {
            level,
            title: title.map(str::to_owned),
            status: outcome.map_or("unknown", Outcome::status),
            solution: lurd.map(ToString::to_string),
            pushes: lurd.map(Lurd::pushes),
            moves: lurd.map(Lurd::moves),
            optimal: solution.is_some_and(Solution::is_optimal),
            seconds: took.as_micros() as f64 / 1e6,
            reason,
            difficulty: None,
            verdict,
            remedy: match outcome {
                Ok(Outcome::Unknown(Limit::Time)) => ". Raise --time-limit",
                Ok(Outcome::Unknown(Limit::Memory)) => ". Raise --memory-limit",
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
        let mut summary = length(pushes, moves, self.optimal);
        if let Some(Some(Difficulty { score, label })) = self.difficulty {
            summary += &format!(", difficulty {score:.1} ({label})");
        }
        format!(
            "{verdict}: {summary}, found in {:.3} s\n{lurd}",
            self.seconds
        )
    }
}
