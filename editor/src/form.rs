//! A few lines of text to fill in.

use sokoban_console::{Key, KeyCode, TextField};
use sokoban_engine::printable;

/// More than any path or description needs, and little enough to draw at once.
const MAX_LENGTH: usize = 10_000;

#[derive(Debug)]
pub(crate) struct Field {
    pub(crate) label: &'static str,
    /// Shown while the field is empty.
    pub(crate) placeholder: String,
    pub(crate) input: TextField,
}

impl Field {
    pub(crate) fn new(label: &'static str, text: &str, placeholder: &str) -> Self {
        let mut input = TextField::new(MAX_LENGTH);
        input.insert(text);
        Self {
            label,
            placeholder: printable(placeholder),
            input,
        }
    }
}

#[derive(Debug)]
pub(crate) struct Form {
    pub(crate) fields: Vec<Field>,
    pub(crate) focus: usize,
    /// Why the last answer was not taken.
    pub(crate) error: Option<String>,
}

pub(crate) enum Answer {
    Submit,
    Cancel,
}

impl Form {
    pub(crate) fn new(fields: Vec<Field>) -> Self {
        Self {
            fields,
            focus: 0,
            error: None,
        }
    }

    pub(crate) fn text(&self, field: usize) -> String {
        self.fields[field].input.text().trim().to_owned()
    }

    pub(crate) fn insert(&mut self, text: &str) {
        self.fields[self.focus].input.insert(text);
    }

    pub(crate) fn press(&mut self, key: Key) -> Option<Answer> {
        let count = self.fields.len();
        match key.code {
            _ if key == Key::ESC || key == Key::control('c') => return Some(Answer::Cancel),
            KeyCode::Enter if self.focus + 1 == count => return Some(Answer::Submit),
            KeyCode::Enter | KeyCode::Tab | KeyCode::Down => self.focus = (self.focus + 1) % count,
            KeyCode::BackTab | KeyCode::Up => self.focus = (self.focus + count - 1) % count,
            _ => drop(self.fields[self.focus].input.press(key)),
        }
        None
    }
}
