//! The `NO_COLOR` convention.

use ratatui::buffer::Buffer;
use ratatui::style::Color;

/// Whether the user accepts colour. A [`Session`](crate::Session) removes colours by itself, so
/// ask only to show in another way what colour alone would tell.
pub fn colour_allowed() -> bool {
    std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty())
}

pub(crate) fn strip(buffer: &mut Buffer) {
    for cell in &mut buffer.content {
        cell.set_fg(Color::Reset).set_bg(Color::Reset);
    }
}
