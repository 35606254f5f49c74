//! The author's solutions.

use sokoban_engine::{Level, Lurd, Symmetry};
use sokoban_formats::Entry;
use sokoban_solver::Measure;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Win {
    pub(crate) moves: Lurd,
    /// The drawing that was won. Unsaved work from release 0.1.0 does not record it.
    pub(crate) level: Option<Level>,
}

impl Win {
    /// The best solutions that are saved with a level, by pushes and by moves.
    pub(crate) fn saved_in(entry: &Entry) -> Vec<Self> {
        let win = |moves| {
            let level = entry.level().ok();
            Self { moves, level }
        };
        entry.best_solutions().into_iter().map(win).collect()
    }

    fn fitted_to(&self, level: &Level) -> Option<Lurd> {
        let originals = match &self.level {
            Some(original) => vec![original.clone()],
            None => Symmetry::all()
                .map(|turn| level.transformed(turn))
                .collect(),
        };
        let fit = |original| level.verify(&level.fit(&self.moves, original)?).ok();
        originals.iter().find_map(fit)
    }
}

/// Those of `wins` that still win `level`, which may have been edited since.
pub(crate) fn fitted_wins(level: &Level, wins: &[Win]) -> impl Iterator<Item = Lurd> {
    wins.iter().filter_map(|win| win.fitted_to(level))
}

/// Of the [`fitted_wins`], the one with the fewest pushes.
pub(crate) fn best_win(level: &Level, wins: &[Win]) -> Option<Lurd> {
    fitted_wins(level, wins).min_by_key(|moves| Measure::Pushes.length(moves))
}
