//! What can be found out about a drawing. It may take long, so it runs in the background.

use std::sync::Arc;
use std::time::Duration;

use sokoban_difficulty::{Difficulty, rate};
use sokoban_engine::{Diagnostic, Draft, Level, Lurd, Point, Tile};
use sokoban_solver::{Cancel, Limit, Options, Outcome, Proof, Solution, shorten, solve};

use crate::drawing::tally;
use crate::wins::{Win, best_win};

/// How long the solver may spend on making a solution shorter.
const POLISH: Duration = Duration::from_secs(2);

/// A drawing to look into.
#[derive(Clone, Debug)]
pub(crate) struct Job {
    /// Comes back with each result, so that a late one can be told from a current one.
    pub(crate) ticket: u64,
    pub(crate) draft: Arc<Draft>,
    /// The author's wins, on this drawing or an earlier one.
    pub(crate) wins: Arc<Vec<Win>>,
    pub(crate) patience: Duration,
}

#[derive(Debug)]
pub(crate) enum Insight {
    Findings(Findings),
    OwnWin(Solved),
    Verdict(Verdict),
    Difficulty(Difficulty),
}

/// What shows without a search.
#[derive(Debug, Default)]
pub(crate) struct Findings {
    pub(crate) errors: Vec<Diagnostic>,
    pub(crate) warnings: Vec<Diagnostic>,
    pub(crate) boxes: usize,
    pub(crate) storages: usize,
    /// In reading order.
    pub(crate) dead_squares: Vec<Point>,
}

#[derive(Debug)]
pub(crate) enum Verdict {
    Solvable(Solved),
    Unsolvable(Proof),
    Unknown(Limit),
}

#[derive(Debug)]
pub(crate) struct Solved {
    pub(crate) lurd: Lurd,
    pub(crate) optimal: bool,
}

impl Job {
    pub(crate) fn inspect(&self) -> Insight {
        let report = self.draft.validate();
        let floor_plan = report.level().cloned().or_else(|| floor_plan(&self.draft));
        Insight::Findings(Findings {
            errors: report.errors().to_vec(),
            warnings: report.warnings().to_vec(),
            boxes: tally(&self.draft, Tile::has_box),
            storages: tally(&self.draft, Tile::has_storage),
            dead_squares: floor_plan.map_or_else(Vec::new, |level| level.dead_squares()),
        })
    }

    /// Tells each result as it comes. An invalid drawing has none.
    pub(crate) fn search(&self, cancel: &Cancel, mut tell: impl FnMut(Insight)) {
        let Ok(level) = self.draft.to_level() else {
            return;
        };
        let win = best_win(&level, &self.wins);
        if let Some(lurd) = win.clone() {
            let optimal = false;
            tell(Insight::OwnWin(Solved { lurd, optimal }));
        }
        let options = Options::default().cancel_on(cancel);
        let outcome = solve(&level, &options.clone().time_limit(self.patience));
        if cancel.is_cancelled() {
            return;
        }
        tell(Insight::Verdict(Verdict::of(&outcome)));
        let found = outcome.solution();
        // Rating cannot be cancelled, so it follows the verdict.
        if found.is_some() || win.is_some() {
            tell(Insight::Difficulty(rate(&level)));
        }
        if let Some(found) = found.filter(|found| !found.is_optimal()) {
            let known = win.iter().chain([found.lurd()]);
            if let Some(best) = polish(&level, known, &options.time_limit(POLISH)) {
                tell(Insight::Verdict(Verdict::Solvable(best)));
            }
        }
    }
}

/// Shortens the shortest of the known solutions.
fn polish<'a>(
    level: &Level,
    known: impl Iterator<Item = &'a Lurd>,
    options: &Options,
) -> Option<Solved> {
    let start = known.min_by_key(|lurd| (lurd.pushes(), lurd.moves()))?;
    shorten(level, start, options).ok().as_ref().map(Solved::of)
}

impl Solved {
    fn of(found: &Solution) -> Self {
        Self {
            lurd: found.lurd().clone(),
            optimal: found.is_optimal(),
        }
    }
}

impl Verdict {
    fn of(outcome: &Outcome) -> Self {
        match outcome {
            Outcome::Solvable(found) => Self::Solvable(Solved::of(found)),
            Outcome::Unsolvable(proof) => Self::Unsolvable(proof.clone()),
            Outcome::Unknown(limit) => Self::Unknown(*limit),
        }
    }
}

/// A level with the draft's walls, storage locations and player. Dead squares depend on nothing
/// else, and are most useful before the boxes are placed.
fn floor_plan(draft: &Draft) -> Option<Level> {
    let bare = |&tile: &Tile| match tile {
        Tile::Box | Tile::Invalid(_) => Tile::Floor,
        Tile::Storage => Tile::BoxOnStorage,
        other => other,
    };
    let rows = draft.rows().iter();
    let rows = rows.map(|row| row.iter().map(bare).collect());
    Draft::from_rows(rows.collect()).to_level().ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_wandering_solution_is_shortened() {
        let level = Level::from_xop("#######\n#PXO  #\n#     #\n#######\n").unwrap();
        let wandering: Lurd = "RRdrruL".parse().unwrap();
        let options = Options::default().time_limit(Duration::from_secs(60));
        let best = polish(&level, [&wandering].into_iter(), &options).unwrap();
        assert_eq!((&*best.lurd.to_string(), best.optimal), ("R", true));
    }
}
