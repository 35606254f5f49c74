//! A few lines of text to fill in.

use sokoban_engine::printable;
use sokoban_terminal::{KeyCode, KeyEvent, KeyModifiers};

use crate::keymap::Key;

/// More than any path or description needs, and little enough to draw at once.
const MAX_LENGTH: usize = 10_000;

#[derive(Debug)]
pub(crate) struct Field {
    pub(crate) label: &'static str,
    /// Shown while the field is empty.
    pub(crate) placeholder: String,
    pub(crate) before_cursor: String,
    pub(crate) after_cursor: String,
}

impl Field {
    pub(crate) fn new(label: &'static str, text: &str, placeholder: &str) -> Self {
        Self {
            label,
            placeholder: printable(placeholder),
            before_cursor: printable(text),
            after_cursor: String::new(),
        }
    }

    fn text(&self) -> String {
        format!("{}{}", self.before_cursor, self.after_cursor)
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
        self.fields[field].text().trim().to_owned()
    }

    pub(crate) fn insert(&mut self, text: &str) {
        let field = &mut self.fields[self.focus];
        let room = MAX_LENGTH.saturating_sub(field.text().chars().count());
        field
            .before_cursor
            .extend(printable(text).chars().take(room));
    }

    pub(crate) fn press(&mut self, event: KeyEvent) -> Option<Answer> {
        let count = self.fields.len();
        let Field {
            before_cursor: before,
            after_cursor: after,
            ..
        } = &mut self.fields[self.focus];
        let control = event.modifiers.contains(KeyModifiers::CONTROL);
        let code = match event.code {
            KeyCode::Char('j' | 'h') if control => Key::of(event).unmodified()?,
            KeyCode::Char('a') if control => KeyCode::Home,
            KeyCode::Char('e') if control => KeyCode::End,
            KeyCode::Char('c') if control => KeyCode::Esc,
            KeyCode::Char('u') if control => {
                before.clear();
                return None;
            }
            _ if control => return None,
            code => code,
        };
        match code {
            KeyCode::Esc => return Some(Answer::Cancel),
            KeyCode::Enter if self.focus + 1 == count => return Some(Answer::Submit),
            KeyCode::Enter | KeyCode::Tab | KeyCode::Down => self.focus = (self.focus + 1) % count,
            KeyCode::BackTab | KeyCode::Up => self.focus = (self.focus + count - 1) % count,
            KeyCode::Char(character) => self.insert(&character.to_string()),
            KeyCode::Backspace => drop(before.pop()),
            KeyCode::Delete if !after.is_empty() => drop(after.remove(0)),
            KeyCode::Left => after.insert(0, before.pop()?),
            KeyCode::Right if !after.is_empty() => before.push(after.remove(0)),
            KeyCode::Home => after.insert_str(0, &std::mem::take(before)),
            KeyCode::End => before.push_str(&std::mem::take(after)),
            _ => {}
        }
        None
    }
}
