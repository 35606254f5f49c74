//! A line of text being typed.

use sokoban_engine::printable;
use tui_input::{Input, InputRequest};
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use crate::{Key, KeyCode};

/// A line of text with a cursor. Whatever is typed or pasted into it is made printable.
#[derive(Clone, Debug)]
pub struct TextField {
    input: Input,
    limit: usize,
}

impl TextField {
    /// An empty field for at most `limit` characters.
    pub fn new(limit: usize) -> Self {
        let input = Input::default();
        Self { input, limit }
    }

    /// What has been typed.
    pub fn text(&self) -> &str {
        self.input.value()
    }

    /// Empties the field.
    pub fn clear(&mut self) {
        self.input.reset();
    }

    /// Puts as much of `text` as there is room for at the cursor.
    pub fn insert(&mut self, text: &str) {
        let room = self.limit.saturating_sub(self.text().chars().count());
        let (before, after) = self.text().split_at(self.cursor_byte());
        let mut before = before.to_owned();
        before.extend(printable(text).chars().take(room));
        let cursor = before.chars().count();
        self.input = Input::new(before + after).with_cursor(cursor);
    }

    /// Types, erases or moves the cursor. False if the key does none of these.
    pub fn press(&mut self, key: Key) -> bool {
        let request = match (key.code, key.control) {
            (KeyCode::Char(character), false) => {
                self.insert(&character.to_string());
                return true;
            }
            (KeyCode::Backspace, false) => InputRequest::DeletePrevChar,
            (KeyCode::Delete, false) => InputRequest::DeleteNextChar,
            (KeyCode::Char('u'), true) => InputRequest::DeleteFromStart,
            (KeyCode::Left, false) => InputRequest::GoToPrevChar,
            (KeyCode::Right, false) => InputRequest::GoToNextChar,
            (KeyCode::Home, false) | (KeyCode::Char('a'), true) => InputRequest::GoToStart,
            (KeyCode::End, false) | (KeyCode::Char('e'), true) => InputRequest::GoToEnd,
            _ => return false,
        };
        self.input.handle(request);
        true
    }

    /// The text from where it must start for the cursor to be at most `room` columns in, and the
    /// cursor's column in that.
    pub fn scrolled(&self, room: usize) -> (&str, usize) {
        let before = &self.text()[..self.cursor_byte()];
        let mut used = 0;
        let fitting = before.char_indices().rev().take_while(|(_, character)| {
            used += character.width().unwrap_or(0);
            used <= room
        });
        let start = fitting.last().map_or(before.len(), |(start, _)| start);
        (&self.text()[start..], before[start..].width().min(room))
    }

    fn cursor_byte(&self) -> usize {
        let at = self.text().char_indices().nth(self.input.cursor());
        at.map_or(self.text().len(), |(byte, _)| byte)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_goes_in_at_the_cursor_printable_and_within_the_limit() {
        let mut field = TextField::new(5);
        field.insert("倉b");
        assert!(field.press(KeyCode::Left.into()));
        field.insert("\x1b\nxyz");
        assert_eq!(field.text(), "倉\u{FFFD} xb");
        assert!(field.press(Key::control('u')) && !field.press(Key::ENTER));
        assert_eq!(field.text(), "b");
    }

    #[test]
    fn a_long_text_scrolls_by_columns() {
        let mut field = TextField::new(9);
        field.insert("a倉庫番");
        assert_eq!(field.scrolled(5), ("庫番", 4));
        assert_eq!(field.scrolled(0), ("", 0));
        field.press(KeyCode::Home.into());
        assert_eq!(field.scrolled(5), ("a倉庫番", 0));
    }
}
