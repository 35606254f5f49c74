//! Opening and restoring.

use std::path::Path;
use std::sync::Arc;

use super::dialog::Then;
use super::{Editor, Effect, Mode, Purpose, Question};
use crate::file::Opened;
use crate::form::{Field, Form};
use crate::recovery::Work;
use crate::set::Set;
use crate::words::sentence;

impl Editor {
    pub(super) fn load(&mut self, mut opened: Opened) {
        self.keep_proof();
        if !opened.set.has_several() {
            // It may be a map that was won before another file was opened.
            let wins = self.earlier_proofs.iter().map(|proof| proof.win.clone());
            opened.set.wins.insert(0, Arc::new(wins.collect()));
        }
        self.file = Arc::new(opened.file);
        let levels = opened.set.pages().len();
        if let Some(remark) = opened.remark {
            self.show_notice(remark);
        } else if levels > 1 {
            self.show_notice(format!(
                "{levels} levels: N goes to the next, B goes back, and Ctrl-E lists them."
            ));
        }
        self.take_set(opened.set);
        self.saved = Some((self.set.contents.clone(), self.set.win_count()));
    }

    /// Starts on another set, with no history.
    fn take_set(&mut self, set: Set) {
        (self.set, self.is_listing) = (set, false);
        (
            self.parked,
            self.history,
            self.verdicts,
            self.accepted_losses,
        ) = Default::default();
        (self.opening, self.published.id) = (self.opening + 1, None);
        self.open_page();
        self.survey();
    }

    pub(super) fn open(&mut self, path: &Path, level: &str) -> Result<(), String> {
        let level = (!level.is_empty()).then(|| level.parse()).transpose();
        let level = level.or(Err("A level is a whole number, like 3."))?;
        self.load(Opened::read(path, level).map_err(sentence)?);
        Ok(())
    }

    /// Goes on to `then`, once the author has said what becomes of unsaved work.
    pub(super) fn leave_drawing(&mut self, then: Then) {
        if self.is_modified() {
            self.mode = Mode::Asking(Question::SaveFirst(then));
        } else {
            self.proceed(then);
        }
    }

    pub(super) fn proceed(&mut self, then: Then) {
        match then {
            Then::Stay => {}
            Then::Quit => self.effects.push(Effect::Quit),
            Then::Open => {
                let file = Field::new("File", "", "a map, a collection, or a new name");
                let level = Field::new("Level", "", "1, if it is a collection");
                self.mode = Mode::Filling(Purpose::Open, Form::new(vec![file, level]));
            }
        }
    }

    /// Asks about the abandoned work on this file or, on a blank start, the newest. Says which.
    pub(crate) fn offer(&mut self, mut abandoned: Vec<Work>) -> Option<usize> {
        let belongs = |work: &Work| self.file.is_unnamed() || self.file.is_same(&work.file);
        let index = abandoned.iter().position(belongs);
        if let Some(index) = index {
            self.mode = Mode::Asking(Question::Restore(abandoned.swap_remove(index)));
        } else if let Some(work) = abandoned.first() {
            self.show_notice(format!(
                "There is unsaved work from before ({}): start the editor with no file to get it.",
                work.file.name()
            ));
        }
        index
    }

    pub(super) fn restore(&mut self, work: Work) {
        // The queued effects are about the set that is being replaced.
        self.effects = vec![Effect::TakeOffer];
        // `work.file` holds the file's text of that time, so a later change on disk is noticed.
        self.file = work.file;
        if self.set.contents.is_plain && work.set.contents.is_plain {
            // Undo then leads back to the map as it is on disk.
            self.canvas
                .replace(&work.set.draft(work.set.page()).unwrap_or_default());
            (self.set, self.reported) = (work.set, None);
        } else {
            self.take_set(work.set);
            self.saved = None;
        }
        self.show_notice("Restored. It is not saved yet.");
    }
}
