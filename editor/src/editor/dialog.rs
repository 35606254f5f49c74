//! Questions and forms, and what follows their answers.

use std::path::PathBuf;

use sokoban_console::{Key, KeyCode};
use sokoban_formats::Format;

use super::saving::loss_question;
use super::{Editor, Effect, Mode};
use crate::drawing::Edit;
use crate::file::typed_path;
use crate::form::{Answer, Form};
use crate::keymap::Command;
use crate::recovery::Work;

/// What to do once the drawing is saved, or the author has declined to save it.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Then {
    Stay,
    Open,
    Quit,
}

#[derive(Debug)]
pub(crate) enum Question {
    SaveFirst(Then),
    Overwrite(String, PathBuf, Then),
    /// A save in this format would lose these things.
    Lose(Format, Vec<String>, PathBuf, Then),
    Restore(Work),
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Purpose {
    SaveAs(Then),
    Open,
    Upload,
    Publish,
    DescribeLevel,
    DescribeSet,
    MoveLevel,
    FindLevel,
}

impl Question {
    /// The title, the question, and what Y, N and Esc do.
    pub(crate) fn wording(&self) -> (&'static str, String, [&'static str; 3]) {
        match self {
            Self::SaveFirst(then) => {
                let (text, no) = match then {
                    Then::Quit => ("Save them before you quit?", "quit without saving"),
                    _ => ("Save them first?", "go on without saving"),
                };
                let text = format!("There are unsaved changes. {text}");
                ("Unsaved work", text, ["save", no, "keep editing"])
            }
            Self::Overwrite(text, ..) => {
                let answers = ["overwrite", "save under another name", "cancel"];
                ("Overwrite", text.clone(), answers)
            }
            Self::Lose(format, losses, ..) => {
                let answers = ["save it so", "save under another name", "cancel"];
                (
                    "Not everything fits",
                    loss_question(*format, losses),
                    answers,
                )
            }
            Self::Restore(work) => {
                let draft = work.set.draft(work.set.page()).unwrap_or_default();
                let size = match work.set.pages().len() {
                    1 => format!("{}×{}", draft.width(), draft.height()),
                    levels => format!("{levels} levels"),
                };
                let text = format!(
                    "The editor ended with unsaved work: {}, {size}. Restore it?",
                    work.file.name()
                );
                (
                    "Recovery",
                    text,
                    ["restore", "discard it", "decide next time"],
                )
            }
        }
    }
}

impl Editor {
    pub(super) fn answer(&mut self, question: Question, key: Key) {
        let yes = match (key.unmodified(), Command::of(key), &question) {
            (Some(KeyCode::Char('Y' | 'y')), ..) => true,
            (Some(KeyCode::Char('N' | 'n')), ..) => false,
            (Some(KeyCode::Enter), _, Question::SaveFirst(_) | Question::Restore(_)) => true,
            (_, Some(Command::Save), Question::SaveFirst(_)) => true,
            (_, Some(Command::Edit(Edit::Cancel | Edit::Copy)), _) => return,
            (
                _,
                Some(Command::Quit),
                Question::Restore(_) | Question::Overwrite(..) | Question::Lose(..),
            ) => {
                return self.run(Command::Quit);
            }
            _ => return self.mode = Mode::Asking(question),
        };
        match (question, yes) {
            (Question::SaveFirst(then), true) => self.save(then),
            (Question::SaveFirst(then), false) => self.proceed(then),
            (Question::Overwrite(_, path, then), true) => self.save_or_say_why(path, true, then),
            (Question::Lose(_, losses, path, then), true) => {
                self.accepted_losses = (path.clone(), losses);
                self.save_or_say_why(path, false, then);
            }
            (Question::Overwrite(.., then) | Question::Lose(.., then), false) => {
                self.ask_for_name(then)
            }
            (Question::Restore(work), true) => self.restore(work),
            (Question::Restore(_), false) => self.effects.push(Effect::DiscardOffer),
        }
    }

    pub(super) fn fill_in(&mut self, purpose: Purpose, mut form: Form, key: Key) {
        let quits = Command::of(key) == Some(Command::Quit);
        let answer = form.press(key).or(quits.then_some(Answer::Cancel));
        if let (Purpose::Upload | Purpose::Publish, Some(_)) = (purpose, &answer) {
            self.keep_details(purpose, &form);
        }
        let result = match (answer, purpose) {
            (None, _) => return self.mode = Mode::Filling(purpose, form),
            (Some(Answer::Cancel), _) => return self.run_if_global(key),
            (_, Purpose::Upload) => self.upload(&mut form),
            (_, Purpose::DescribeLevel | Purpose::DescribeSet) => {
                return self.describe(purpose, &form);
            }
            (_, Purpose::FindLevel) => self.find_level(&form.text(0)),
            (_, Purpose::Publish) => self.publish(&mut form),
            (_, Purpose::MoveLevel) => self.move_level_to_place(&form.text(0)),
            _ if form.text(0).is_empty() => Err("Type a file name.".to_owned()),
            (_, Purpose::SaveAs(then)) => self.save_to(typed_path(&form.text(0)), false, then),
            (_, Purpose::Open) => self.open(&typed_path(&form.text(0)), &form.text(1)),
        };
        if let Err(error) = result {
            form.error = Some(error);
            if !matches!(purpose, Purpose::Upload | Purpose::Publish) {
                form.focus = 0;
            }
            self.mode = Mode::Filling(purpose, form);
        }
    }
}
