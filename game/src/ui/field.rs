//! A line of text being typed.

use ratatui::layout::Rect;
use ratatui::text::{Line, Span};
use sokoban_engine::printable;
use sokoban_terminal::KeyCode;

use super::Canvas;
use crate::app::Input;
use crate::settings::Key;

#[derive(Debug)]
pub(crate) struct Field {
    pub(crate) text: String,
    /// In characters.
    limit: usize,
}

impl Field {
    pub(crate) fn new(limit: usize) -> Self {
        let text = String::new();
        Self { text, limit }
    }

    /// True if the input was typing.
    pub(crate) fn update(&mut self, input: &Input) -> bool {
        match input {
            Input::Paste(text) => self.append(text.trim()),
            Input::Key(key) if key.code == KeyCode::Backspace => drop(self.text.pop()),
            Input::Key(key) if *key == Key::control('u') => self.text.clear(),
            Input::Key(key) => match key.character() {
                Some(character) => self.append(&character.to_string()),
                None => return false,
            },
            _ => return false,
        }
        true
    }

    fn append(&mut self, text: &str) {
        let room = self.limit.saturating_sub(self.text.chars().count());
        self.text.extend(printable(text).chars().take(room));
    }

    /// The label, the end of the text and the cursor.
    pub(crate) fn draw(&self, canvas: &mut Canvas, area: Rect, label: &str) {
        let label = Span::styled(format!("{label} "), canvas.theme.faint);
        let room = usize::from(area.width).saturating_sub(label.width() + 1);
        let mut tails = self.text.char_indices().map(|(at, _)| &self.text[at..]);
        let shown = tails.find(|tail| Span::raw(*tail).width() <= room);
        let shown = Span::styled(shown.unwrap_or(""), canvas.theme.strong);
        let cursor = Span::styled(" ", canvas.theme.focus);
        canvas.line(area, Line::from(vec![label, shown, cursor]));
    }
}
