//! Saving, and what the author is asked before it.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{bail, ensure};
use sokoban_formats::{Format, Xop, rewrite, to_xop};

use super::dialog::Then;
use super::{Editor, Mode, Purpose, Question};
use crate::file::SaveError;
use crate::form::{Field, Form};
use crate::words::sentence;

/// A question lists no more losses than this.
const MOST_LISTED: usize = 6;

/// A file's next text.
struct Encoded {
    text: String,
    levels: usize,
    /// What it lacks, a phrase for each.
    losses: Vec<String>,
    /// A plain map whose player had to leave a storage location.
    fitted: Option<Xop>,
}

impl Editor {
    pub(super) fn save(&mut self, then: Then) {
        match self.file.path() {
            Some(path) => self.save_or_say_why(path.to_owned(), false, then),
            None => self.ask_for_name(then),
        }
    }

    pub(super) fn ask_for_name(&mut self, then: Then) {
        let hint = match self.set.contents.is_plain {
            true => "like dock.txt; .xsb, .sok and .slc convert",
            false => "like set.sok, which holds everything",
        };
        let file = Field::new("File", "", hint);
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
        let not_saved = |error: anyhow::Error| sentence(error.context("not saved"));
        // Writing would only change its layout and its encoding.
        if !self.set.contents.is_plain && !self.is_modified() && self.file.is_intact_at(&path) {
            self.finish_saving(String::new(), then);
            return Ok(());
        }
        let format = self.file.format_at(&path);
        let encoded = self.encode(format).map_err(not_saved)?;
        if !self.has_accepted(&path, &encoded.losses) {
            self.mode = Mode::Asking(Question::Lose(format, encoded.losses, path, then));
            return Ok(());
        }
        let old_file = self.file.clone();
        match Arc::make_mut(&mut self.file).save(encoded.text, encoded.levels, &path, overwrite) {
            Ok(()) => {
                let moved = encoded.fitted.map(|xop| self.move_player(&xop));
                self.set.contents.is_plain &= format == Format::Xop;
                // The author is asked each time about a whole level.
                self.accepted_losses
                    .1
                    .retain(|loss| !loss.starts_with("level"));
                let mut remark = moved.unwrap_or_default();
                if !old_file.is_own(&path) {
                    let failure = self.published.follow(old_file.path(), &path);
                    remark.extend(failure.map(|failure| format!(" {failure}")));
                }
                self.finish_saving(remark, then);
            }
            Err(SaveError::WouldOverwrite(text)) => {
                self.mode = Mode::Asking(Question::Overwrite(text, path, then));
            }
            Err(SaveError::Failed(error)) => return Err(not_saved(error)),
        }
        Ok(())
    }

    fn has_accepted(&self, path: &Path, losses: &[String]) -> bool {
        let (accepted_path, accepted) = &self.accepted_losses;
        let is_accepted = |loss| accepted_path == path && accepted.contains(loss);
        losses.iter().all(is_accepted)
    }

    fn finish_saving(&mut self, mut remark: String, then: Then) {
        self.record_strokes();
        self.saved = Some((self.set.contents.clone(), self.set.win_count()));
        self.back_up();
        let format = self.file.format();
        if !self.set.contents.is_plain && format != Format::Sok && self.set.win_count() > 0 {
            remark += &format!(" {format} has no place for your solutions: a .sok file has.");
        }
        self.show_notice(format!("Saved {}.{remark}", self.file.name()));
        self.proceed(then);
    }

    fn encode(&self, format: Format) -> anyhow::Result<Encoded> {
        let (draft, is_plain) = (self.canvas.draft(), self.set.contents.is_plain);
        if is_plain && format == Format::Xop {
            return self.encode_plain_map();
        }
        ensure!(
            !is_plain || draft.to_level().is_ok(),
            "only a valid map can be written as {format}: mend it, or use a name like map.txt"
        );
        let written = rewrite(&self.set.to_collection(format == Format::Sok), format);
        if let Some(change) = written.changes.first().filter(|_| written.levels == 0) {
            bail!("{format} can hold no level of this set ({change})");
        }
        let changes = written.changes.iter().map(ToString::to_string);
        Ok(Encoded {
            losses: written.left_out.into_iter().chain(changes).collect(),
            text: written.text,
            levels: written.levels,
            fitted: None,
        })
    }

    /// The drawing in XOP, valid or not.
    fn encode_plain_map(&self) -> anyhow::Result<Encoded> {
        let level = self.canvas.draft().to_level().ok();
        let fitted = level.and_then(|level| to_xop(&level).ok());
        let fitted = fitted.filter(|xop| xop.moved.is_some());
        let draft = fitted
            .as_ref()
            .map_or(self.canvas.draft(), |xop| xop.level.draft());
        if let Some((at, tile)) = draft.cells().find(|(_, tile)| tile.is_covered_storage()) {
            let piece = if tile.has_box() { "box" } else { "player" };
            bail!(
                "XOP cannot write the {piece} on a storage location at {at}: repaint that cell, \
                 or save under a name that ends in .xsb"
            );
        }
        Ok(Encoded {
            text: draft.to_grid().text,
            levels: 1,
            losses: Vec::new(),
            fitted,
        })
    }

    /// Moves the player in the drawing as the save to XOP did, and gives the message about it.
    fn move_player(&mut self, xop: &Xop) -> String {
        self.canvas.replace(xop.level.draft());
        xop.moved
            .iter()
            .map(|moved| format!(" {}", sentence(moved)))
            .collect()
    }
}

/// The question before a save that loses something.
pub(super) fn loss_question(format: Format, losses: &[String]) -> String {
    let mut text = format!("Written as {format}, the file will lack or change this:");
    for loss in losses.iter().take(MOST_LISTED) {
        text += &format!("\n- {loss}");
    }
    if let Some(more @ 1..) = losses.len().checked_sub(MOST_LISTED) {
        text += &format!("\n- and {more} more");
    }
    text
}
