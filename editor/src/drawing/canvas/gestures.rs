//! The edits that follow the cursor, by key or by mouse, until they are kept or cancelled.

use sokoban_engine::Point;

use super::Canvas;
use crate::drawing::gesture::Gesture;
use crate::drawing::grid::piece;
use crate::drawing::{Area, Edit, Motion, Refusal, Tool};

impl Canvas {
    /// Lets the gesture under way use an edit. One that it has no use for ends it first.
    pub(super) fn steer_gesture(&mut self, edit: Edit) -> bool {
        let Some(gesture) = &mut self.gesture else {
            return false;
        };
        let is_stroke = gesture.tool().is_some();
        match edit {
            Edit::Move(motion) => self.drag(self.destination(motion)),
            Edit::Extend(direction) => self.drag(self.destination(Motion::Step(direction))),
            Edit::Enter => self.finish(),
            Edit::Cancel | Edit::Undo => self.cancel(),
            Edit::Begin(_) if is_stroke => {
                self.anchor = Some(gesture.origin);
                self.cancel();
                return false;
            }
            Edit::Brush(tile) => {
                self.brush = tile;
                gesture.set_ink(Some(tile));
                self.drag(self.cursor);
            }
            Edit::Type(_) | Edit::Delete | Edit::Backspace if is_stroke => {
                gesture.set_ink(match edit {
                    Edit::Type(tile) => Some(tile),
                    _ => None,
                });
                self.drag(self.cursor);
                self.finish();
            }
            _ => {
                self.finish();
                return false;
            }
        }
        true
    }

    /// A mouse button went down on a cell. [`Canvas::drag`] and [`Canvas::finish`] follow.
    pub(crate) fn press(&mut self, at: Point, erase: bool) -> Result<(), Refusal> {
        // A shape that was started by key becomes the mouse's tool.
        if let Some(tool) = self.stroke() {
            self.tool = tool;
            self.cancel();
        } else if self.is_carrying() {
            self.drag(at);
            return Ok(());
        }
        let held = self.selection().filter(|area| area.contains(at));
        self.jump(at);
        match (self.tool, held, erase) {
            (Tool::Select, Some(area), false) => self.lift(area)?,
            (Tool::Select, None, false) => self.anchor = Some(self.cursor),
            (tool, ..) => {
                let ink = (!erase).then_some(self.brush);
                self.begin(Gesture::stroke(tool, ink, self.cursor));
            }
        }
        Ok(())
    }

    /// Moves the cursor, and with it the gesture or the selection.
    pub(crate) fn drag(&mut self, to: Point) {
        let limit = self.far_corner();
        self.cursor = Point::new(to.x.min(limit.x), to.y.min(limit.y));
        if let Some(gesture) = &mut self.gesture {
            let mut grid = self.document.grid();
            gesture.draw(&mut grid, self.cursor);
            self.document.preview(grid);
        }
    }

    /// Keeps the gesture under way, as one undo step.
    pub(crate) fn finish(&mut self) {
        if let Some(gesture) = self.gesture.take() {
            self.document.commit(gesture.origin, self.cursor);
        }
    }

    pub(super) fn lift(&mut self, area: Area) -> Result<(), Refusal> {
        let piece = piece(self.draft(), area);
        self.begin(Gesture::carry(piece, Some(area), self.cursor)?);
        Ok(())
    }

    pub(super) fn begin(&mut self, gesture: Gesture) {
        self.gesture = Some(gesture);
        self.jump(self.cursor);
    }

    fn cancel(&mut self) {
        self.gesture = None;
        self.document.drop_preview();
    }
}
