//! Rows of which one has the focus.

use std::ops::Range;

use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use sokoban_console::{Key, KeyCode};

use super::{Canvas, cycle, row};
use crate::app::Input;
use crate::settings::{Command, Keymap};

/// The label keeps at least this many columns before the detail gives way.
const LABEL_WIDTH: u16 = 10;

/// What a row shows: a label, and at the right a detail.
pub(crate) struct Row {
    label: Line<'static>,
    detail: String,
}

impl Row {
    pub(crate) fn new(label: impl Into<Line<'static>>, detail: impl Into<String>) -> Self {
        let (label, detail) = (label.into(), detail.into());
        Self { label, detail }
    }
}

/// The focus and scroll position. The rows belong to the screen.
#[derive(Debug, Default)]
pub(crate) struct List {
    pub(crate) focus: usize,
    /// The rows that the last frame had room for.
    shown: Range<usize>,
}

impl List {
    pub(crate) fn at(focus: usize) -> Self {
        Self {
            focus,
            ..Self::default()
        }
    }

    /// Moves the focus among `count` rows. True if Enter or a click chose the focused one.
    pub(crate) fn update(&mut self, input: &Input, count: usize, keys: &Keymap) -> bool {
        if let Input::Drawn(geometry) = input {
            self.shown = geometry.rows.clone();
            return false;
        }
        let (focus, page) = (self.focus, self.shown.len().max(1));
        let wanted = match *input {
            Input::Hover(item) | Input::Click(item) if item >= count => return false,
            Input::Hover(item) | Input::Click(item) => item,
            Input::Scroll(by) => focus.saturating_add_signed(by),
            Input::Key(key) => match (key.code, keys.command(key)) {
                (KeyCode::Enter, _) => focus,
                (KeyCode::Home, _) => 0,
                (KeyCode::End, _) => count,
                (KeyCode::PageUp, _) => focus.saturating_sub(page),
                (KeyCode::PageDown, _) => focus + page,
                (KeyCode::Up | KeyCode::BackTab, _) => cycle(focus, -1, count),
                (KeyCode::Down | KeyCode::Tab, _) => cycle(focus, 1, count),
                (_, Some(Command::Up)) => cycle(focus, -1, count),
                (_, Some(Command::Down)) => cycle(focus, 1, count),
                _ => focus,
            },
            _ => focus,
        };
        self.focus = wanted.min(count.saturating_sub(1));
        count > 0 && matches!(*input, Input::Click(_) | Input::Key(Key::ENTER))
    }

    /// By how much an input turns the value in the focused row: -1, 0 or 1.
    pub(crate) fn turn(&mut self, input: &Input, count: usize, keys: &Keymap) -> isize {
        let chosen = self.update(input, count, keys);
        match *input {
            _ if chosen => 1,
            Input::Key(key) => match (key.code, keys.command(key)) {
                (KeyCode::Left, _) | (_, Some(Command::Left)) => -1,
                (KeyCode::Right | KeyCode::Char(' '), _) | (_, Some(Command::Right)) => 1,
                _ => 0,
            },
            _ => 0,
        }
    }

    /// Asks `row_at` for the rows in sight only.
    pub(crate) fn draw(
        &self,
        canvas: &mut Canvas,
        mut area: Rect,
        count: usize,
        row_at: impl Fn(usize) -> Row,
    ) {
        let height = usize::from(area.height);
        if height == 0 || area.width < 4 {
            return;
        }
        let top = self
            .shown
            .start
            .max((self.focus + 1).saturating_sub(height));
        let top = top.min(self.focus).min(count.saturating_sub(height));
        canvas.geometry().rows = top..top + height;
        if count > height {
            area.width -= 1;
            let thumb = (self.focus * height / count) as u16;
            let track = Rect::new(area.right(), area.y, 1, area.height);
            for y in 0..area.height {
                let symbol = if y == thumb { "┃" } else { "│" };
                canvas.line(row(track, y), Span::styled(symbol, canvas.theme.faint));
                let key = if y < thumb {
                    KeyCode::PageUp
                } else {
                    KeyCode::PageDown
                };
                canvas.control(row(track, y), Input::Key(key.into()));
            }
        }
        for (area, index) in area.rows().zip(top..count) {
            draw_row(canvas, area, row_at(index), index == self.focus);
            canvas.control(area, Input::Click(index));
        }
    }
}

fn draw_row(canvas: &mut Canvas, mut area: Rect, row: Row, has_focus: bool) {
    let Row { mut label, detail } = row;
    let mut detail = Span::styled(format!(" {detail} "), canvas.theme.faint);
    label
        .spans
        .insert(0, Span::raw(if has_focus { "› " } else { "  " }));
    if has_focus {
        canvas.line(area, Line::styled(" ", canvas.theme.focus));
        for span in label.spans.iter_mut().chain([&mut detail]) {
            span.style = Style::new();
        }
    }
    let needed = usize::from(LABEL_WIDTH).min(label.width()) + detail.width();
    if detail.width() > 2 && needed <= area.width.into() {
        let width = detail.width() as u16;
        canvas.line(area, detail.into_right_aligned_line());
        area.width -= width;
    }
    canvas.line(area, label);
}
