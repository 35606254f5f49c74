//! A few lines of text to fill in.

use sokoban_console::{Key, KeyCode, TextField};
use sokoban_engine::printable;

/// More than any path or description needs, and little enough to draw at once.
const MAX_LENGTH: usize = 10_000;

/// Stands for a line break in a field of several lines.
const BREAK: &str = "¶";

#[derive(Debug)]
pub(crate) struct Field {
    pub(crate) label: &'static str,
    /// Shown while the field is empty.
    pub(crate) placeholder: String,
    pub(crate) input: TextField,
    /// In a field of several lines: the text that it started with, and how that is shown.
    lines: Option<(String, String)>,
}

impl Field {
    pub(crate) fn new(label: &'static str, text: &str, placeholder: &str) -> Self {
        let mut input = TextField::new(MAX_LENGTH);
        input.insert(text);
        Self {
            label,
            placeholder: printable(placeholder),
            input,
            lines: None,
        }
    }

    /// A field whose text can have several lines.
    pub(crate) fn of_lines(label: &'static str, text: &str, placeholder: &str) -> Self {
        let mut field = Self::new(label, &text.replace('\n', BREAK), placeholder);
        field.lines = Some((text.to_owned(), field.input.text().to_owned()));
        field
    }

    pub(crate) fn takes_lines(&self) -> bool {
        self.lines.is_some()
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
        let Field { input, lines, .. } = &self.fields[field];
        match lines {
            // It may be longer than the field, or hold the sign for a break itself.
            Some((text, shown)) if shown == input.text() => text.clone(),
            Some(_) => input.text().replace(BREAK, "\n").trim().to_owned(),
            None => input.text().trim().to_owned(),
        }
    }

    pub(crate) fn index_of(&self, label: &str) -> usize {
        let index = self.fields.iter().position(|field| field.label == label);
        index.expect("the form has that field")
    }

    pub(crate) fn text_of(&self, label: &str) -> String {
        self.text(self.index_of(label))
    }

    pub(crate) fn insert(&mut self, text: &str) {
        let field = &mut self.fields[self.focus];
        match field.takes_lines() {
            true => field
                .input
                .insert(&text.replace("\r\n", BREAK).replace(['\r', '\n'], BREAK)),
            false => field.input.insert(text),
        }
    }

    pub(crate) fn press(&mut self, key: Key) -> Option<Answer> {
        let count = self.fields.len();
        match key.code {
            _ if key == Key::ESC || key == Key::control('c') => return Some(Answer::Cancel),
            _ if key == Key::control('n') && self.fields[self.focus].takes_lines() => {
                self.insert("\n");
            }
            KeyCode::Enter if self.focus + 1 == count => return Some(Answer::Submit),
            KeyCode::Enter | KeyCode::Tab | KeyCode::Down => self.focus = (self.focus + 1) % count,
            KeyCode::BackTab | KeyCode::Up => self.focus = (self.focus + count - 1) % count,
            _ => drop(self.fields[self.focus].input.press(key)),
        }
        None
    }
}
