//! One frame being drawn.

use ratatui::buffer::Buffer;
use ratatui::layout::{Margin, Rect};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, BorderType, Clear, Widget};
use sokoban_console::{Key, KeyCode, wrap};
use sokoban_engine::{Game, printable};

use super::{Targets, text};
use crate::app::{Geometry, Input};
use crate::library::Credit;
use crate::look::{BoardView, Camera, LARGEST_SCALE, Theme};
use crate::settings::Settings;

/// A key and what it does, shown in the bottom bar. A click on it presses the key.
pub(crate) type Button<'a> = (Key, &'a str);

pub(crate) const BACK: Button = (Key::ESC, "back");

/// Row `index` of `area`; empty past its end.
pub(crate) fn row(area: Rect, index: u16) -> Rect {
    let height = u16::from(index < area.height);
    Rect::new(area.x, area.y.saturating_add(index), area.width, height)
}

/// As much of that size as fits, in the middle of `area`.
pub(crate) fn centred(area: Rect, width: u16, height: u16) -> Rect {
    let (width, height) = (width.min(area.width), height.min(area.height));
    let (x, y) = ((area.width - width) / 2, (area.height - height) / 2);
    Rect::new(area.x + x, area.y + y, width, height)
}

pub(crate) struct Canvas<'a> {
    pub(crate) theme: &'static Theme,
    buffer: &'a mut Buffer,
    largest_scale: u16,
    targets: Targets,
}

impl<'a> Canvas<'a> {
    pub(crate) fn new(buffer: &'a mut Buffer, settings: &Settings, theme: &'static Theme) -> Self {
        buffer.set_style(buffer.area, theme.page);
        let is_large = settings.large_tiles && !theme.is_plain;
        Self {
            theme,
            buffer,
            largest_scale: if is_large { LARGEST_SCALE } else { 1 },
            targets: Targets::default(),
        }
    }

    pub(crate) fn area(&self) -> Rect {
        self.buffer.area
    }

    pub(crate) fn finish(self) -> Targets {
        if self.theme.is_plain {
            for cell in &mut self.buffer.content {
                if let Some(plain) = text::to_ascii(cell.symbol()) {
                    cell.set_char(plain);
                }
            }
        }
        self.targets
    }

    /// Draws any text, made printable, on the first row of `area`. A long one keeps its beginning.
    pub(crate) fn line<'t>(&mut self, area: Rect, line: impl Into<Line<'t>>) {
        let (area, mut line) = (row(area, 0).intersection(self.area()), line.into());
        if area.is_empty() {
            return;
        }
        for span in &mut line.spans {
            span.content = printable(&span.content).into();
        }
        if line.width() <= area.width.into() {
            return line.render(area, self.buffer);
        }
        self.buffer.set_style(area, line.style);
        let (x, y) = self.buffer.set_line(area.x, area.y, &line, area.width - 1);
        self.buffer[(x, y)].set_char('…');
    }

    /// Makes a click in `area` give `input`.
    pub(crate) fn control(&mut self, area: Rect, input: Input) {
        self.targets.controls.push((area, input));
    }

    /// Where a scrolling part notes what it has shown.
    pub(super) fn geometry(&mut self) -> &mut Geometry {
        &mut self.targets.geometry
    }

    /// Puts what was drawn so far out of the mouse's reach.
    pub(crate) fn forget_controls(&mut self) {
        self.targets = Targets::default();
    }

    /// Draws the top and bottom bars, and returns the room between them.
    pub(crate) fn page(&mut self, title: &str, corner: &str, buttons: &[Button]) -> Rect {
        self.credited_page(title, &Credit::default(), corner, buttons)
    }

    /// The [page](Self::page) of a map or a collection. Its credit follows the title.
    pub(crate) fn credited_page(
        &mut self,
        title: &str,
        credit: &Credit,
        corner: &str,
        buttons: &[Button],
    ) -> Rect {
        let mut top = self.bar(0).inner(Margin::new(1, 0));
        let title = Span::styled(title, self.theme.strong);
        let corner = Span::styled(corner, self.theme.faint);
        let corner_width = corner.width() + 2;
        if title.width() + corner_width <= top.width.into() {
            self.line(top, corner.into_right_aligned_line());
            top.width -= corner_width as u16;
        }
        let credit = credit
            .text()
            .filter(|_| title.width() + 1 < top.width.into());
        let credit = credit.map(|text| Span::styled(format!(" {text}"), self.theme.faint));
        self.line(top, Line::from_iter([title].into_iter().chain(credit)));
        self.buttons(buttons);
        self.area().inner(Margin::new(0, 1))
    }

    fn bar(&mut self, index: u16) -> Rect {
        let bar = row(self.area(), index);
        Clear.render(bar, self.buffer);
        self.buffer.set_style(bar, self.theme.panel);
        bar
    }

    /// Fills the bottom bar. Buttons give way from the end, except for the very last.
    pub(crate) fn buttons(&mut self, buttons: &[Button]) {
        let mut free = self.bar(self.area().height - 1);
        let accent = self.theme.accent;
        let face = |&(key, label): &Button| {
            let name = Span::styled(format!(" {key}"), accent);
            let label = if label.is_empty() {
                String::new()
            } else {
                format!(" {label} ")
            };
            (key, Line::from(vec![name, label.into()]))
        };
        let mut faces: Vec<_> = buttons.iter().map(face).collect();
        let width = |faces: &[(Key, Line)]| faces.iter().map(|(_, f)| f.width()).sum::<usize>();
        while faces.len() > 1 && width(&faces) > free.width.into() {
            faces.remove(faces.len() - 2);
        }
        for (key, face) in faces {
            let width = free.width.min(face.width() as u16);
            self.line(free, face);
            self.control(Rect { width, ..free }, Input::Key(key));
            (free.x, free.width) = (free.x + width, free.width - width);
        }
    }

    /// The width of the inside of a dialog that asks for `width`.
    pub(crate) fn dialog_width(&self, width: u16) -> u16 {
        width.min(self.area().width - 4)
    }

    /// Draws a box over the page, which the mouse no longer reaches, and returns its inside.
    pub(crate) fn dialog(&mut self, title: &str, width: u16, height: u16) -> Rect {
        self.forget_controls();
        let room = Rect {
            height: self.area().height - 1,
            ..self.area()
        };
        let width = self.dialog_width(width) + 4;
        let frame = centred(room, width, height.saturating_add(2));
        Clear.render(frame, self.buffer);
        let block = Block::bordered().border_type(BorderType::Rounded);
        let block = block.style(self.theme.panel).border_style(self.theme.faint);
        block.render(frame, self.buffer);
        let title = Span::styled(format!(" {title} "), self.theme.accent);
        self.line(frame.inner(Margin::new(1, 0)), title.into_centered_line());
        frame.inner(Margin::new(2, 1))
    }

    /// A passing message, below the top bar.
    pub(crate) fn notice(&mut self, text: &str) {
        for (index, text) in (1..4).zip(wrap(text, self.area().width - 2)) {
            let bar = self.bar(index);
            self.line(bar, Line::styled(text, self.theme.focus).centered());
        }
    }

    /// A board whose squares can be clicked, with arrows on the sides where there is more of it.
    pub(crate) fn board(&mut self, area: Rect, view: &BoardView, camera: &Camera) {
        let area = area.intersection(self.area());
        let viewport = camera.viewport(view.game, area, self.largest_scale);
        view.draw(self.buffer, viewport, self.theme);
        self.targets.geometry.board = Some(viewport);
        let (shown, first) = (viewport.area, viewport.corner);
        if shown.is_empty() {
            return;
        }
        let (right, bottom) = (shown.right() - 1, shown.bottom() - 1);
        let last = viewport.cell_at((right, bottom).into());
        let level = view.game.level();
        let (more_right, more_below) = (last.x + 1 < level.width(), last.y + 1 < level.height());
        let (x, y) = (shown.x + shown.width / 2, shown.y + shown.height / 2);
        for (is_more, x, y, arrow, key) in [
            (first.x > 0, shown.x, y, "←", KeyCode::Home),
            (first.y > 0, x, shown.y, "↑", KeyCode::PageUp),
            (more_right, right, y, "→", KeyCode::End),
            (more_below, x, bottom, "↓", KeyCode::PageDown),
        ] {
            if is_more {
                let spot = Rect::new(x, y, 1, 1);
                self.line(spot, Span::styled(arrow, self.theme.focus));
                self.control(spot, Input::Key(key.into()));
            }
        }
    }

    /// A picture of a whole position, smaller if need be.
    pub(crate) fn preview(&mut self, area: Rect, game: &Game) {
        let (area, level) = (area.intersection(self.area()), game.level());
        if 2 * level.width() > area.width.into() || level.height() > area.height.into() {
            return BoardView::new(game).draw_miniature(self.buffer, area, self.theme);
        }
        let viewport = Camera::default().viewport(game, area, self.largest_scale);
        BoardView::new(game).draw(self.buffer, viewport, self.theme);
    }
}
