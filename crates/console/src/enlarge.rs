//! The message for a terminal that is too small.

use ratatui::buffer::Buffer;
use ratatui::layout::{Rect, Size};
use ratatui::style::Style;
use ratatui::widgets::Widget;

/// A centred request for a larger terminal, in the longest wording that fits.
#[derive(Clone, Copy, Debug)]
pub struct Enlarge {
    needed: Size,
}

impl Enlarge {
    /// The message, unless `available` holds `needed`.
    pub fn unless_fits(needed: Size, available: Size) -> Option<Self> {
        let fits = needed.width <= available.width && needed.height <= available.height;
        (!fits).then_some(Self { needed })
    }
}

impl Widget for Enlarge {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        if area.is_empty() {
            return;
        }
        let size = format!("{}x{}", self.needed.width, self.needed.height);
        let wordings = [
            format!("Too small: enlarge the terminal to {size}"),
            format!("enlarge to {size}"),
        ];
        let width = usize::from(area.width);
        let fitting = wordings.iter().find(|text| text.len() <= width);
        let text = fitting.map_or("enlarge", String::as_str);

        let starts = (0..text.len()).step_by(width).take(area.height.into());
        let top = area.y + (area.height - starts.len() as u16) / 2;
        for (y, start) in (top..).zip(starts) {
            let line = &text[start..text.len().min(start + width)];
            let x = area.x + (area.width - line.len() as u16) / 2;
            buffer.set_string(x, y, line, Style::new());
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn check(expected: &[&str]) {
        let expected = Buffer::with_lines(expected.iter().copied());
        let mut buffer = Buffer::empty(expected.area);
        let message = Enlarge::unless_fits(Size::new(30, 9), buffer.area.as_size());
        message.unwrap().render(buffer.area, &mut buffer);
        assert_eq!(buffer, expected);
    }

    #[test]
    fn the_wording_shrinks_with_the_terminal() {
        check(&[" Too small: enlarge the terminal to 30x9 "]);
        check(&["", " enlarge to 30x9 ", ""]);
        check(&["enlarge"]);
        check(&["enl", "arg", " e "]);
        check(&["e"]);
        check(&[]);
    }
}
