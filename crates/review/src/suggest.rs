//! One step of the generator's climb, taken in every direction.

use std::collections::{BTreeSet, HashSet};

use sokoban_difficulty::{Difficulty, rate};
use sokoban_engine::{Code, Level, Lurd, Point};
use sokoban_generator::{Change, solve_briefly};
use sokoban_solver::{Limit, Outcome};

use crate::Limits;

/// The most changes of one kind that are tried.
const MOST_OF_A_KIND: usize = 400;

/// The least and the most work for proving a changed level solvable.
const LEAST_WORK: u64 = 10_000;
const MOST_WORK: u64 = 2_560_000;

/// Which suggestions are wanted.
#[derive(Clone, Debug)]
#[must_use]
pub struct Wish {
    count: usize,
    locked: BTreeSet<Point>,
    may_cover: bool,
}

impl Wish {
    /// At most this many.
    pub fn new(count: usize) -> Self {
        Self {
            count,
            locked: BTreeSet::new(),
            may_cover: false,
        }
    }

    /// Leaves these cells as they are.
    pub fn locking(mut self, cells: impl IntoIterator<Item = Point>) -> Self {
        self.locked.extend(cells);
        self
    }

    /// Whether a box or the player may be put on a storage location, which XOP cannot write.
    pub fn covering_storages(self, may_cover: bool) -> Self {
        Self { may_cover, ..self }
    }
}

/// A one-step change, proved to leave a solvable level.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Suggestion {
    /// What is changed.
    pub change: Change,
    /// The level after it.
    pub level: Level,
    /// Moves that win that level.
    pub solution: Lurd,
    /// What [`rate`] says of that level.
    pub difficulty: Difficulty,
}

/// The hardest of the one-step changes that were tried within the limits, hardest first. Each is
/// another puzzle, and draws no kind of warning that `level` does not. `level` need not be
/// solvable.
pub fn suggest(level: &Level, wish: &Wish, limits: &Limits) -> Vec<Suggestion> {
    let work = work_for(level, limits);
    let known_warnings = warnings(level);
    let mut puzzles = HashSet::from([level.puzzle_key()]);
    let mut hardest: Vec<Suggestion> = Vec::new();
    let is_free = |at| !wish.locked.contains(&at);
    let changes = Change::around(level, wish.may_cover, is_free, MOST_OF_A_KIND);
    for (change, level) in changes.take_while(|_| !limits.is_reached()) {
        if !warnings(&level).is_subset(&known_warnings) {
            continue;
        }
        let Outcome::Solvable(solution) = solve_briefly(&level, work, &limits.options()) else {
            continue;
        };
        if limits.is_reached() || !puzzles.insert(level.puzzle_key()) {
            continue;
        }
        let difficulty = rate(&level);
        let place = hardest.partition_point(|other| other.difficulty.score >= difficulty.score);
        let suggestion = Suggestion {
            change,
            level,
            solution: solution.lurd().clone(),
            difficulty,
        };
        hardest.insert(place, suggestion);
        hardest.truncate(wish.count);
    }
    hardest
}

/// A few times the work that `level` itself takes, since a harder level is sought.
fn work_for(level: &Level, limits: &Limits) -> u64 {
    let most = MOST_WORK.min(limits.most_work());
    let mut work = LEAST_WORK;
    while work < most
        && solve_briefly(level, work / 2, &limits.options()) == Outcome::Unknown(Limit::Work)
    {
        work *= 4;
    }
    work.min(most)
}

fn warnings(level: &Level) -> HashSet<Code> {
    let report = level.draft().validate();
    report.warnings().iter().map(|fault| fault.code).collect()
}
