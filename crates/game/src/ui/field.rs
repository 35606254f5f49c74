//! A line of text being typed above a list.

use ratatui::layout::Rect;
use ratatui::text::{Line, Span};
use sokoban_console::{Key, KeyCode, TextField};

use super::Canvas;
use crate::app::Input;

/// Its cursor stays at the end, which leaves the arrows, Home and End to the rest of the screen.
#[derive(Debug)]
pub(crate) struct Field(TextField);

impl Field {
    pub(crate) const CLEAR: Key = Key::control('u');

    /// For at most `limit` characters.
    pub(crate) fn new(limit: usize) -> Self {
        Self(TextField::new(limit))
    }

    pub(crate) fn text(&self) -> &str {
        self.0.text()
    }

    pub(crate) fn clear(&mut self) {
        self.0.clear();
    }

    /// True if the input was typing.
    pub(crate) fn update(&mut self, input: &Input) -> bool {
        let edits = |key: Key| key.code == KeyCode::Backspace || key == Self::CLEAR;
        match *input {
            Input::Paste(ref text) => {
                self.0.insert(text.trim());
                true
            }
            Input::Key(key) if key.character().is_some() || edits(key) => self.0.press(key),
            _ => false,
        }
    }

    /// The label, the end of the text and the cursor.
    pub(crate) fn draw(&self, canvas: &mut Canvas, area: Rect, label: &str) {
        let label = Span::styled(format!("{label} "), canvas.theme.faint);
        let room = usize::from(area.width).saturating_sub(label.width() + 1);
        let shown = Span::styled(self.0.scrolled(room).0, canvas.theme.strong);
        let cursor = Span::styled(" ", canvas.theme.focus);
        canvas.line(area, Line::from(vec![label, shown, cursor]));
    }
}
