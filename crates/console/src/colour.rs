//! Colour, and the `NO_COLOR` convention.

use ratatui::backend::IntoCrossterm;
use ratatui::buffer::Buffer;
use ratatui::style::{Color, Style};

/// Whether the user accepts colour. A [`Session`](crate::Session) removes colours by itself, so
/// ask only to show in another way what colour alone would tell.
pub fn colour_allowed() -> bool {
    std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty())
}

/// A character with the escape sequences for its style, to print outside a session.
pub fn styled(symbol: char, style: Style) -> String {
    style.into_crossterm().apply(symbol).to_string()
}

pub(crate) fn strip(buffer: &mut Buffer) {
    for cell in &mut buffer.content {
        cell.set_fg(Color::Reset).set_bg(Color::Reset);
    }
}
