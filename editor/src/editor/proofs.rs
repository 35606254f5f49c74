//! The author's wins on maps that the solver has not solved. No map file holds them, and one may
//! have taken hours.

use std::sync::Arc;

use sokoban_engine::Draft;

use super::Editor;
use crate::analysis::Verdict;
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

    /// Sets the drawing's proof aside, and takes up the earlier ones that win `next`.
    pub(super) fn change_wins_for(&mut self, next: &Draft) {
        if self.only_proof().is_some() {
            self.say(format!(
                "Your solution of {} is kept, and printed when you quit.",
                self.file.name()
            ));
        }
        self.earlier_proofs = self.proofs();
        let wins: Vec<_> = self.earlier_proofs.iter().map(|p| p.win.clone()).collect();
        self.wins = Arc::new(best_win_on(next, &wins).into_iter().collect());
    }

    fn only_proof(&self) -> Option<Win> {
        let document = &self.canvas.document;
        match best_win_on(document.draft(), &self.wins) {
            Some(_) if matches!(self.feedback.verdict, Some(Verdict::Solvable(_))) => None,
            Some(win) => Some(win),
            // The edits that spoilt it may never reach the file.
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
