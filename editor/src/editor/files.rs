//! Opening, saving and restoring.

use std::path::{Path, PathBuf};

use sokoban_engine::Point;
use sokoban_formats::{Format, Xop, to_xop};

use super::dialog::Then;
use super::{Editor, Effect, Mode, Purpose, Question};
use crate::drawing::Canvas;
use crate::file::{Opened, SaveError};
use crate::form::{Field, Form};
use crate::recovery::Work;
use crate::words::sentence;

impl Editor {
    pub(super) fn load(&mut self, opened: Opened) {
        self.keep_proof();
        let old = std::mem::replace(&mut self.canvas, Canvas::new(opened.draft));
        self.canvas.clipboard = old.clipboard;
        (self.file, self.details) = (opened.file, opened.details);
        (self.scroll, self.reported) = (Point::default(), None);
        if let Some(remark) = opened.remark {
            self.show_notice(remark);
        }
    }

    pub(super) fn open(&mut self, path: &Path, level: &str) -> Result<(), String> {
        let level = (!level.is_empty()).then(|| level.parse()).transpose();
        let level = level.or(Err("A level is a whole number, like 3."))?;
        self.load(Opened::read(path, level).map_err(sentence)?);
        Ok(())
    }

    /// Goes on to `then`, once the author has said what becomes of unsaved work.
    pub(super) fn leave_drawing(&mut self, then: Then) {
        if self.canvas.document.is_modified() {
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

    pub(super) fn save(&mut self, then: Then) {
        match self.file.path() {
            Some(path) => self.save_or_say_why(path.to_owned(), false, then),
            None => self.ask_for_name(then),
        }
    }

    pub(super) fn ask_for_name(&mut self, then: Then) {
        let file = Field::new("File", "", "like dock.txt; .xsb, .sok and .slc convert");
        self.mode = Mode::Filling(Purpose::SaveAs(then), Form::new(vec![file]));
    }

    pub(super) fn save_or_say_why(&mut self, path: PathBuf, overwrite: bool, then: Then) {
        if let Err(reason) = self.save_to(path, overwrite, then) {
            self.show_error(format!("{reason} Ctrl-W saves under another name."));
        }
    }

    pub(super) fn save_to(
        &mut self,
        path: PathBuf,
        overwrite: bool,
        then: Then,
    ) -> Result<(), String> {
        let level = self.canvas.draft().to_level().ok();
        let level = level.filter(|_| Format::named_by(&path).is_none());
        let fitted = level.and_then(|level| to_xop(&level).ok());
        let fitted = fitted.filter(|xop| xop.moved.is_some());
        let draft = fitted
            .as_ref()
            .map_or(self.canvas.draft(), |xop| xop.level.draft());
        match self.file.save(draft, &self.details, &path, overwrite) {
            Ok(()) => {
                let remark = fitted.map_or_else(String::new, |xop| self.move_player(&xop));
                self.canvas.document.mark_saved();
                self.back_up();
                self.show_notice(format!("Saved {}.{remark}", self.file.name()));
                self.proceed(then);
            }
            Err(SaveError::WouldOverwrite(text)) => {
                self.mode = Mode::Asking(Question::Overwrite(text, path, then));
            }
            Err(SaveError::Failed(error)) => return Err(sentence(error.context("not saved"))),
        }
        Ok(())
    }

    /// Moves the player in the drawing as the save to XOP did, and gives the message about it.
    fn move_player(&mut self, xop: &Xop) -> String {
        self.canvas.replace(xop.level.draft());
        xop.moved
            .iter()
            .map(|moved| format!(" {}", sentence(moved)))
            .collect()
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
        // `work.file` holds the file's text of that time, so a later change on disk is noticed.
        (self.file, self.details, self.wins) = (work.file, work.details, work.wins);
        self.canvas.replace(&work.draft);
        // The queued effects are about the drawing that has just been replaced.
        self.effects = vec![Effect::TakeOffer];
        self.reported = None;
        self.show_notice("Restored. It is not saved yet.");
    }
}
