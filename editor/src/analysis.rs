//! What can be found out about a drawing. It may take long, so it runs in the background.

use std::sync::Arc;
use std::time::Duration;

use sokoban_difficulty::{Difficulty, rate};
use sokoban_engine::{Diagnostic, Draft, Level, Lurd, Point, Tile};
use sokoban_solver::{Cancel, Options, Outcome, Solution, shorten, solve};

use crate::drawing::tally;
use crate::wins::{Win, best_win};

/// How long the solver may spend on making a solution shorter.
const SHORTEN_TIME: Duration = Duration::from_secs(2);

/// A drawing to analyse.
#[derive(Clone, Debug)]
pub(crate) struct Job {
    /// Is sent back with each result, so that the results of an earlier drawing can be ignored.
    pub(crate) job_id: u64,
    pub(crate) draft: Arc<Draft>,
    /// The author's wins, on this drawing or an earlier one.
    pub(crate) wins: Arc<Vec<Win>>,
    pub(crate) time_limit: Duration,
}

#[derive(Debug)]
pub(crate) enum Analysis {
    Findings(Findings),
    OwnWin(Lurd),
    Verdict(Outcome),
    Difficulty(Difficulty),
}

/// What validation finds, without the solver.
#[derive(Debug, Default)]
pub(crate) struct Findings {
    pub(crate) errors: Vec<Diagnostic>,
    pub(crate) warnings: Vec<Diagnostic>,
    pub(crate) boxes: usize,
    pub(crate) storages: usize,
    /// In reading order.
    pub(crate) dead_squares: Vec<Point>,
}

impl Job {
    pub(crate) fn inspect(&self) -> Analysis {
        let report = self.draft.validate();
        let floor_plan = report.level().cloned().or_else(|| floor_plan(&self.draft));
        Analysis::Findings(Findings {
            errors: report.errors().to_vec(),
            warnings: report.warnings().to_vec(),
            boxes: tally(&self.draft, Tile::has_box),
            storages: tally(&self.draft, Tile::has_storage),
            dead_squares: floor_plan.map_or_else(Vec::new, |level| level.dead_squares()),
        })
    }

    /// Calls `tell` with each result as it comes. An invalid drawing has none.
    pub(crate) fn search(&self, cancel: &Cancel, mut tell: impl FnMut(Analysis)) {
        let Ok(level) = self.draft.to_level() else {
            return;
        };
        let win = best_win(&level, &self.wins);
        if let Some(lurd) = win.clone() {
            tell(Analysis::OwnWin(lurd));
        }
        let options = Options::default().cancel_on(cancel);
        let outcome = solve(&level, &options.clone().time_limit(self.time_limit));
        if cancel.is_cancelled() {
            return;
        }
        tell(Analysis::Verdict(outcome.clone()));
        let found = outcome.solution();
        // Rating cannot be cancelled, so it follows the verdict.
        if found.is_some() || win.is_some() {
            tell(Analysis::Difficulty(rate(&level)));
        }
        if let Some(found) = found.filter(|found| !found.is_optimal()) {
            let known = win.iter().chain([found.lurd()]);
            if let Some(best) = shorten_best(&level, known, &options.time_limit(SHORTEN_TIME)) {
                tell(Analysis::Verdict(Outcome::Solvable(best)));
            }
        }
    }
}

/// Shortens the shortest of the known solutions.
fn shorten_best<'a>(
    level: &Level,
    known: impl Iterator<Item = &'a Lurd>,
    options: &Options,
) -> Option<Solution> {
    let start = known.min_by_key(|lurd| (lurd.pushes(), lurd.moves()))?;
    shorten(level, start, options).ok()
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
        let best = shorten_best(&level, [&wandering].into_iter(), &options).unwrap();
        assert_eq!((&*best.lurd().to_string(), best.is_optimal()), ("R", true));
    }
}
