//! What is known about the drawing on the screen.

use std::time::Duration;

use sokoban_difficulty::Difficulty;
use sokoban_engine::{Level, Lurd, Point};
use sokoban_review::{Review, Suggestion};
use sokoban_solver::{Measure, Outcome, Solution};

use crate::advice::Advice;
use crate::analysis::{Analysis, Findings};

#[derive(Debug, Default)]
pub(crate) struct Feedback {
    /// An edit clears the verdict at once, but keeps these until the next ones arrive, so that the
    /// list does not flicker.
    pub(crate) findings: Findings,
    pub(crate) verdict: Option<Outcome>,
    shortened: Vec<(Measure, Solution)>,
    pub(crate) own_win: Option<Lurd>,
    pub(crate) difficulty: Option<Difficulty>,
    /// How long the current search may take.
    pub(crate) time_limit: Duration,
    job_id: u64,
    /// Whether a review of this drawing has been asked for.
    pub(crate) is_under_review: bool,
    pub(crate) review: Option<Review>,
    pub(crate) walled_in: Option<Level>,
    pub(crate) suggestions: Option<Vec<Suggestion>>,
    review_id: u64,
}

impl Feedback {
    pub(super) const FIRST_TIME_LIMIT: Duration = Duration::from_secs(5);

    /// Forgets the verdict, and gives the id of the job that will find the next one.
    pub(super) fn restart(&mut self, time_limit: Duration) -> u64 {
        (self.verdict, self.own_win, self.difficulty) = (None, None, None);
        self.shortened.clear();
        self.time_limit = time_limit;
        self.restart_review();
        (self.review, self.is_under_review) = (None, false);
        self.job_id += 1;
        self.job_id
    }

    /// Forgets what depends on the locked cells, and gives the id of the next review.
    pub(super) fn restart_review(&mut self) -> u64 {
        (self.walled_in, self.suggestions, self.is_under_review) = (None, None, true);
        self.review_id += 1;
        self.review_id
    }

    pub(super) fn advise(&mut self, job_id: u64, advice: Advice) {
        match advice {
            _ if job_id != self.review_id => {}
            Advice::Review(review) => self.review = Some(review),
            Advice::WalledIn(level) => self.walled_in = Some(level),
            Advice::Suggestions(suggestions) => self.suggestions = Some(suggestions),
        }
    }

    pub(super) fn take(&mut self, job_id: u64, analysis: Analysis) {
        match analysis {
            _ if job_id != self.job_id => {}
            Analysis::Findings(findings) => self.findings = findings,
            Analysis::Difficulty(difficulty) => self.difficulty = Some(difficulty),
            Analysis::OwnWin(win) => self.own_win = Some(win),
            Analysis::Verdict(verdict) => self.verdict = Some(verdict),
            Analysis::Shortened(measure, solution) => self.shortened.push((measure, solution)),
        }
    }

    pub(crate) fn longer_time_limit(&self) -> Duration {
        self.time_limit.saturating_mul(6)
    }

    /// The shortest solution known by a measure, the solver's or the author's.
    pub(crate) fn solution(&self, measure: Measure) -> Option<&Lurd> {
        let found = self.solvers_solutions().map(|(_, found)| found.lurd());
        let known = found.chain(&self.own_win);
        known.min_by_key(|moves| measure.length(moves))
    }

    /// Whether it is proved that no solution has fewer of that count than [`Self::solution`].
    pub(crate) fn is_fewest(&self, measure: Measure) -> bool {
        (self.solvers_solutions()).any(|(by, found)| by == measure && found.is_optimal())
    }

    /// The first measure whose solution has another length than `shown`.
    pub(crate) fn alternative_to(&self, shown: &Lurd) -> Option<Measure> {
        let differs = |&measure: &Measure| {
            let best = self.solution(measure);
            best.is_some_and(|best| measure.length(best) != measure.length(shown))
        };
        [Measure::Pushes, Measure::Moves].into_iter().find(differs)
    }

    /// Each with the measure that [`Solution::is_optimal`] is about.
    fn solvers_solutions(&self) -> impl Iterator<Item = (Measure, &Solution)> {
        let reviewed = self.review.iter().map(|review| &review.outcome);
        let first = self
            .verdict
            .iter()
            .chain(reviewed)
            .filter_map(Outcome::solution);
        let shortened = self.shortened.iter().map(|(by, found)| (*by, found));
        shortened.chain(first.map(|found| (Measure::Pushes, found)))
    }

    /// The boxes that make the map unsolvable, where the solver knows them.
    pub(crate) fn blamed(&self) -> &[Point] {
        match &self.verdict {
            Some(Outcome::Unsolvable(proof)) => proof.boxes(),
            _ => &[],
        }
    }
}
