//! What is known about the drawing on the screen.

use std::time::Duration;

use sokoban_difficulty::Difficulty;
use sokoban_engine::{Lurd, Point};
use sokoban_solver::Outcome;

use crate::analysis::{Analysis, Findings};

#[derive(Debug, Default)]
pub(crate) struct Feedback {
    /// An edit clears the verdict at once, but keeps these until the next ones arrive, so that the
    /// list does not flicker.
    pub(crate) findings: Findings,
    pub(crate) verdict: Option<Outcome>,
    pub(crate) own_win: Option<Lurd>,
    pub(crate) difficulty: Option<Difficulty>,
    /// How long the current search may take.
    pub(crate) time_limit: Duration,
    job_id: u64,
}

impl Feedback {
    pub(super) const FIRST_TIME_LIMIT: Duration = Duration::from_secs(5);

    /// Forgets the verdict, and gives the id of the job that will find the next one.
    pub(super) fn restart(&mut self, time_limit: Duration) -> u64 {
        (self.verdict, self.own_win, self.difficulty) = (None, None, None);
        self.time_limit = time_limit;
        self.job_id += 1;
        self.job_id
    }

    pub(super) fn take(&mut self, job_id: u64, analysis: Analysis) {
        match analysis {
            _ if job_id != self.job_id => {}
            Analysis::Findings(findings) => self.findings = findings,
            Analysis::Difficulty(difficulty) => self.difficulty = Some(difficulty),
            Analysis::OwnWin(win) => self.own_win = Some(win),
            Analysis::Verdict(verdict) => self.verdict = Some(verdict),
        }
    }

    pub(crate) fn longer_time_limit(&self) -> Duration {
        self.time_limit.saturating_mul(6)
    }

    /// The shortest solution known, the solver's or the author's, and whether it is optimal.
    pub(crate) fn solution(&self) -> Option<(&Lurd, bool)> {
        let found = self.verdict.as_ref().and_then(Outcome::solution);
        let found = found.map(|solution| (solution.lurd(), solution.is_optimal()));
        let known = found
            .into_iter()
            .chain(self.own_win.iter().map(|win| (win, false)));
        known.min_by_key(|(moves, is_optimal)| (moves.pushes(), !is_optimal, moves.moves()))
    }

    /// The boxes that make the map unsolvable, where the solver knows them.
    pub(crate) fn blamed(&self) -> &[Point] {
        match &self.verdict {
            Some(Outcome::Unsolvable(proof)) => proof.boxes(),
            _ => &[],
        }
    }
}
