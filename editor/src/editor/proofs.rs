//! The author's wins on maps that the solver has not solved. No map file holds them, so the
//! editor prints them as it ends.

use std::sync::Arc;

use sokoban_engine::Draft;
use sokoban_solver::Outcome;

use super::Editor;
use crate::wins::{Win, best_win};

#[derive(Clone, Debug)]
pub(crate) struct Proof {
    /// The name of the map's file.
    pub(crate) map: String,
    pub(crate) win: Win,
}

impl Editor {
    /// For every map that this editor has had open, the earliest first.
    pub(crate) fn proofs(&self) -> Vec<Proof> {
        let mut proofs = self.earlier_proofs.clone();
        if let Some(win) = self.only_proof() {
            let map = self.file.name().to_owned();
            proofs.retain(|earlier| (&earlier.map, &earlier.win.moves) != (&map, &win.moves));
            proofs.push(Proof { map, win });
        }
        proofs
    }

    /// Keeps the drawing's proof for printing. The next drawing starts with the kept wins.
    pub(super) fn keep_proof(&mut self) {
        if self.only_proof().is_some() {
            self.show_notice(format!(
                "Your solution of {} is kept, and printed when you quit.",
                self.file.name()
            ));
        }
        self.earlier_proofs = self.proofs();
        self.wins = Arc::new(self.earlier_proofs.iter().map(|p| p.win.clone()).collect());
    }

    fn only_proof(&self) -> Option<Win> {
        let document = &self.canvas.document;
        match best_win_on(document.draft(), &self.wins) {
            Some(_) if matches!(self.feedback.verdict, Some(Outcome::Solvable(_))) => None,
            Some(win) => Some(win),
            // The win no longer fits the drawing, but the author may quit without saving.
            None => best_win_on(document.saved(), &self.wins),
        }
    }
}

fn best_win_on(draft: &Draft, wins: &[Win]) -> Option<Win> {
    let level = draft.to_level().ok()?;
    let moves = best_win(&level, wins)?;
    let level = Some(level);
    Some(Win { moves, level })
}
