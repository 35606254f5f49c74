//! The review of a drawing, which runs in the background after its verdict.

use std::collections::BTreeSet;
use std::time::Duration;

use sokoban_engine::{Level, Point};
use sokoban_review::{Limits, Review, Suggestion, Wish, review, suggest};
use sokoban_solver::Cancel;

const SUGGESTIONS: usize = 5;

#[derive(Clone, Debug)]
pub(crate) struct ReviewJob {
    /// Is sent back with each result, so that the results of an earlier job can be ignored.
    pub(crate) job_id: u64,
    pub(crate) level: Level,
    pub(crate) locked: BTreeSet<Point>,
    /// Whether the file's format can hold a box or the player on a storage location.
    pub(crate) may_cover: bool,
    /// For each of the three results.
    pub(crate) time_limit: Duration,
}

#[derive(Debug)]
pub(crate) enum Advice {
    Review(Review),
    WalledIn(Level),
    Suggestions(Vec<Suggestion>),
}

impl ReviewJob {
    /// Calls `tell` with each result as it comes.
    pub(crate) fn run(&self, cancel: &Cancel, mut tell: impl FnMut(Advice)) {
        let limits = || {
            Limits::default()
                .cancel_on(cancel)
                .time_limit(self.time_limit)
        };
        let review = review(&self.level, &limits());
        tell(Advice::Review(review.clone()));
        let is_free = |at| !self.locked.contains(&at);
        tell(Advice::WalledIn(review.walled_in(is_free, &limits())));
        let wish = Wish::new(SUGGESTIONS).locking(self.locked.iter().copied());
        let wish = wish.covering_storages(self.may_cover);
        tell(Advice::Suggestions(suggest(&self.level, &wish, &limits())));
    }
}
