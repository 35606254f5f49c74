//! The verdicts of all the levels of a set, found in the background.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::{Duration, Instant};

use sokoban_difficulty::{Difficulty, rate};
use sokoban_engine::Draft;
use sokoban_solver::{Cancel, Options, Outcome, solve};

use crate::set::{Page, PageId, Set};
use crate::wins::best_win;

/// The solver's work for a level in the first pass, and for one that is still open in the second.
const GLANCE: u64 = 50_000;
const SECOND_LOOK: u64 = 2_000_000;

/// Results are sent this often, so that a set of easy levels does not flood the screen.
const BATCH_TIME: Duration = Duration::from_millis(100);

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Verdict {
    Invalid,
    Solvable(Difficulty),
    Unsolvable,
    /// The first pass has found nothing.
    Open,
    Unknown,
}

/// Verdicts, each with the drawing that it is about.
#[derive(Clone, Debug, Default)]
pub(crate) struct Verdicts(HashMap<PageId, (Option<Arc<Draft>>, Verdict)>);

impl Verdicts {
    /// `None` if there is none for the page as it is now.
    pub(crate) fn of(&self, page: &Page) -> Option<Verdict> {
        let (drawn, verdict) = self.0.get(&page.id)?;
        (*drawn == page.drawn).then_some(*verdict)
    }

    pub(crate) fn is_settled(&self, page: &Page) -> bool {
        !matches!(self.of(page), None | Some(Verdict::Open))
    }

    pub(crate) fn insert(&mut self, page: &Page, verdict: Verdict) {
        self.0.insert(page.id, (page.drawn.clone(), verdict));
    }

    /// Takes those of `found` that are about the set as it is now. A proof is never replaced.
    pub(crate) fn merge(&mut self, found: &Self, set: &Set) {
        for page in set.pages() {
            let is_proved = matches!(
                self.of(page),
                Some(Verdict::Solvable(_) | Verdict::Unsolvable)
            );
            if let Some(verdict) = found.of(page).filter(|_| !is_proved) {
                self.insert(page, verdict);
            }
        }
    }
}

#[derive(Debug)]
pub(crate) struct Survey {
    /// Is sent back with each result, since the pages of another file have the same ids.
    pub(crate) opening: u64,
    set: Set,
    /// The pages with no verdict, nearest to the current one first, and those that are open.
    unseen: Vec<Page>,
    open: Vec<Page>,
}

impl Survey {
    /// `None` if every level has its verdict.
    pub(crate) fn of(set: &Set, known: &Verdicts, opening: u64) -> Option<Self> {
        let pages = set.pages().iter().enumerate();
        let mut pages: Vec<_> = pages.filter(|(_, page)| !known.is_settled(page)).collect();
        pages.sort_by_key(|(index, _)| index.abs_diff(set.current));
        let pages = pages.into_iter().map(|(_, page)| page.clone());
        let (unseen, open): (Vec<_>, Vec<_>) = pages.partition(|page| known.of(page).is_none());
        let set = set.clone();
        (unseen.len() + open.len() > 0).then_some(Self {
            opening,
            set,
            unseen,
            open,
        })
    }

    pub(crate) fn run(&self, cancel: &Cancel, mut tell: impl FnMut(Verdicts)) {
        let (mut batch, mut sent_at) = (Verdicts::default(), Instant::now());
        let unseen = self.unseen.iter().map(|page| (page, GLANCE));
        let mut queue: Vec<_> = unseen
            .chain(self.open.iter().map(|page| (page, SECOND_LOOK)))
            .collect();
        let mut done = 0;
        while let Some(&(page, work)) = queue.get(done) {
            done += 1;
            let verdict = self.verdict(page, work, cancel);
            if cancel.is_cancelled() {
                break;
            }
            if verdict == Verdict::Open {
                queue.push((page, SECOND_LOOK));
            }
            batch.insert(page, verdict);
            let next_is_slow = queue.get(done).is_some_and(|&(_, work)| work > GLANCE);
            if next_is_slow || sent_at.elapsed() >= BATCH_TIME {
                tell(std::mem::take(&mut batch));
                sent_at = Instant::now();
            }
        }
        tell(batch);
    }

    fn verdict(&self, page: &Page, work: u64, cancel: &Cancel) -> Verdict {
        let draft = self.set.draft(page).ok();
        let Some(level) = draft.and_then(|draft| draft.to_level().ok()) else {
            return Verdict::Invalid;
        };
        if best_win(&level, &self.set.own_wins(page.id)).is_some() {
            return Verdict::Solvable(rate(&level));
        }
        match solve(
            &level,
            &Options::default().work_limit(work).cancel_on(cancel),
        ) {
            Outcome::Solvable(_) => Verdict::Solvable(rate(&level)),
            Outcome::Unsolvable(_) => Verdict::Unsolvable,
            Outcome::Unknown(_) if work == GLANCE => Verdict::Open,
            Outcome::Unknown(_) => Verdict::Unknown,
        }
    }
}
