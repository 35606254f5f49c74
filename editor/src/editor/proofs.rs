//! The author's wins on maps that the solver has not solved. Only a SOK file holds them, so
//! the editor prints them as it ends.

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
            let map = self.level_name();
            proofs.retain(|earlier| (&earlier.map, &earlier.win.moves) != (&map, &win.moves));
            proofs.push(Proof { map, win });
        }
        proofs
    }

    /// Keeps the drawing's proof for printing.
    pub(super) fn keep_proof(&mut self) {
        if self.only_proof().is_some() {
            self.show_notice(format!(
                "Your solution of {} is kept, and printed when you quit.",
                self.level_name()
            ));
        }
        self.earlier_proofs = self.proofs();
    }

    fn only_proof(&self) -> Option<Win> {
        let id = self.set.page().id;
        let wins = Some(self.set.test_wins(id)).filter(|wins| !wins.is_empty())?;
        match best_win_on(self.canvas.draft(), wins) {
            Some(_) if matches!(self.feedback.verdict, Some(Outcome::Solvable(_))) => None,
            Some(win) => Some(win),
            // The win no longer fits the drawing, but the author may quit without saving.
            None => {
                let (saved, _) = self.saved.as_ref()?;
                let page = saved.pages.iter().find(|page| page.id == id)?;
                best_win_on(&*self.set.draft(page).ok()?, wins)
            }
        }
    }
}

fn best_win_on(draft: &Draft, wins: &[Win]) -> Option<Win> {
    let level = draft.to_level().ok()?;
    let moves = best_win(&level, wins)?;
    let level = Some(level);
    Some(Win { moves, level })
}
