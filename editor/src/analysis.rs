//! What can be found out about a drawing. It may take long, so it runs in the background.

use std::sync::Arc;
use std::time::Duration;

use sokoban_difficulty::{Difficulty, Limits, rate_within};
use sokoban_engine::{Diagnostic, Draft, Level, Lurd, Point, Tile};
use sokoban_solver::{Cancel, Measure, Options, Outcome, Solution, shorten, solve};

use crate::drawing::tally;
use crate::wins::{Win, best_win, fitted_wins};

/// How long the solver may spend on making a solution shorter, for each measure.
const SHORTEN_TIME: Duration = Duration::from_secs(2);

/// A drawing to analyse.
#[derive(Clone, Debug)]
pub(crate) struct Job {
    /// Is sent back with each result, so that the results of an earlier drawing can be ignored.
    pub(crate) job_id: u64,
    pub(crate) draft: Arc<Draft>,
    /// The author's wins, on this drawing or an earlier one.
    pub(crate) wins: Vec<Win>,
    pub(crate) time_limit: Duration,
}

#[derive(Debug)]
pub(crate) enum Analysis {
    Findings(Findings),
    OwnWin(Lurd),
    Verdict(Outcome),
    Shortened(Measure, Solution),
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
        let found = outcome.solution().map(|found| found.lurd().clone());
        let mut known: Vec<_> = fitted_wins(&level, &self.wins).chain(found).collect();
        if !known.is_empty()
            && let Ok(rated) = rate_within(&level, &Limits::default().cancel_on(cancel))
        {
            tell(Analysis::Difficulty(rated));
        }
        for measure in [Measure::Pushes, Measure::Moves] {
            let options = options.clone().time_limit(SHORTEN_TIME).by(measure);
            let start = known.iter().min_by_key(|moves| measure.length(moves));
            if let Some(Ok(shorter)) = start.map(|start| shorten(&level, start, &options)) {
                known.push(shorter.lurd().clone());
                tell(Analysis::Shortened(measure, shorter));
            }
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
