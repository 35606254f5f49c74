//! The author's wins in test play.

use sokoban_engine::{Level, Lurd, Symmetry};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Win {
    pub(crate) moves: Lurd,
    /// The drawing that was won. Unsaved work from release 0.1.0 does not record it.
    pub(crate) level: Option<Level>,
}

impl Win {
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

/// The shortest of `wins` that still wins `level`, which may have been edited since.
pub(crate) fn best_win(level: &Level, wins: &[Win]) -> Option<Lurd> {
    let fitted = wins.iter().filter_map(|win| win.fitted_to(level));
    fitted.min_by_key(|moves| (moves.pushes(), moves.moves()))
}
