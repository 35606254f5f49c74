//! What is known about the drawing on the screen.

use std::time::Duration;

use sokoban_difficulty::Difficulty;
use sokoban_engine::Point;

use crate::analysis::{Findings, Insight, Solved, Verdict};

#[derive(Debug, Default)]
pub(crate) struct Feedback {
    /// These outlast an edit until the next ones arrive, a moment later, so that the list does not
    /// flicker. A verdict never does.
    pub(crate) findings: Findings,
    pub(crate) verdict: Option<Verdict>,
    pub(crate) own_win: Option<Solved>,
    pub(crate) difficulty: Option<Difficulty>,
    /// How long the current search may take.
    pub(crate) patience: Duration,
    ticket: u64,
}

impl Feedback {
    pub(super) const FIRST_PATIENCE: Duration = Duration::from_secs(5);

    /// Forgets the verdict, and gives the ticket of the analysis that will bring the next.
    pub(super) fn restart(&mut self, patience: Duration) -> u64 {
        (self.verdict, self.own_win, self.difficulty) = (None, None, None);
        self.patience = patience;
        self.ticket += 1;
        self.ticket
    }

    pub(super) fn take(&mut self, ticket: u64, insight: Insight) {
        match insight {
            _ if ticket != self.ticket => {}
            Insight::Findings(findings) => self.findings = findings,
            Insight::Difficulty(difficulty) => self.difficulty = Some(difficulty),
            Insight::OwnWin(win) => self.own_win = Some(win),
            Insight::Verdict(verdict) => self.verdict = Some(verdict),
        }
    }

    pub(crate) fn longer_patience(&self) -> Duration {
        self.patience.saturating_mul(6)
    }

    /// The shortest solution known, the solver's or the author's.
    pub(crate) fn solution(&self) -> Option<&Solved> {
        let found = match &self.verdict {
            Some(Verdict::Solvable(found)) => Some(found),
            _ => None,
        };
        let known = found.into_iter().chain(&self.own_win);
        known.min_by_key(|solved| (solved.lurd.pushes(), !solved.optimal, solved.lurd.moves()))
    }

    /// The boxes that make the map unsolvable, where the solver knows them.
    pub(crate) fn blamed(&self) -> &[Point] {
        match &self.verdict {
            Some(Verdict::Unsolvable(proof)) => proof.boxes(),
            _ => &[],
        }
    }
}
