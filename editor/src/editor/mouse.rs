//! The mouse.

use sokoban_console::{Mouse, MouseAction, MouseButton};
use sokoban_engine::{Point, Tile};

use super::{Editor, Mode, PaletteItem, palette};
use crate::drawing::Edit;

/// The cells that one notch of the wheel scrolls.
const NOTCH: isize = 3;

impl Editor {
    pub(super) fn handle_mouse(&mut self, mouse: Mouse) {
        match (&self.mode, mouse.action) {
            (Mode::Drawing, _) if self.is_listing => self.handle_mouse_in_list(mouse),
            (Mode::Drawing, _) => self.handle_mouse_on_drawing(mouse),
            (&Mode::Help(scroll), MouseAction::ScrollUp) => self.scroll_help(scroll, -NOTCH),
            (&Mode::Help(scroll), MouseAction::ScrollDown) => self.scroll_help(scroll, NOTCH),
            (Mode::Help(_), MouseAction::Down(_)) => self.mode = Mode::Drawing,
            _ => self.dragging = false,
        }
    }

    fn handle_mouse_on_drawing(&mut self, mouse: Mouse) {
        let layout = self.layout();
        let position = mouse.at;
        // Outside the canvas this is one cell past its edge, so a drag there scrolls.
        let cell = self.viewport().cell_at(position);
        let sideways = mouse.shift;
        match mouse.action {
            MouseAction::Down(button) if layout.canvas.contains(position) => {
                (self.notice, self.dragging) = (None, true);
                if button == MouseButton::Middle {
                    self.canvas.finish();
                    self.canvas.jump(cell);
                } else {
                    let result = self.canvas.press(cell, button == MouseButton::Right);
                    self.show_refusal(result);
                }
            }
            MouseAction::Down(_) => {
                let mut buttons = palette(layout.palette, Tile::to_xop).into_iter();
                match buttons.find(|(.., place)| place.contains(position)) {
                    Some((PaletteItem::Brush(tile), ..)) => {
                        let result = self.canvas.apply(Edit::Brush(tile));
                        self.show_refusal(result);
                    }
                    Some((PaletteItem::Tool(tool), ..)) => self.canvas.tool = tool,
                    None => {}
                }
            }
            MouseAction::Drag if self.dragging => self.canvas.drag(cell),
            MouseAction::Up if self.dragging => {
                self.dragging = false;
                self.canvas.finish();
                // A click that selects one cell only places the cursor.
                if self
                    .canvas
                    .selection()
                    .is_some_and(|area| area.first == area.last)
                {
                    self.canvas.jump(self.canvas.cursor());
                }
            }
            MouseAction::ScrollUp if !sideways => self.scroll_by(0, -NOTCH),
            MouseAction::ScrollDown if !sideways => self.scroll_by(0, NOTCH),
            MouseAction::ScrollUp | MouseAction::ScrollLeft => self.scroll_by(-NOTCH, 0),
            MouseAction::ScrollDown | MouseAction::ScrollRight => self.scroll_by(NOTCH, 0),
            _ => {}
        }
    }

    /// Stops where the last column or row of the drawing is the first on the screen.
    fn scroll_by(&mut self, columns: isize, rows: isize) {
        let moved = |first: usize, by: isize, side: usize| {
            let last = side.saturating_sub(1).max(first);
            first.saturating_add_signed(by).min(last)
        };
        let draft = self.canvas.draft();
        self.scroll = Point::new(
            moved(self.scroll.x, columns, draft.width()),
            moved(self.scroll.y, rows, draft.height()),
        );
    }
}
