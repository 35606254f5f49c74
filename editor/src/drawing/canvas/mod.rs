//! The document with its cursor, selection, brush and clipboard.

mod changes;
mod gestures;

use std::collections::BTreeSet;

use sokoban_engine::{Direction, Draft, MAX_SIDE, Point, Symmetry, Tile};

use super::document::Document;
use super::gesture::Gesture;
use super::grid::{Grid, piece};
use super::{Area, Edit, Motion, Refusal, Tool};

/// How many cells a page key or a Ctrl-arrow moves.
const LEAP: usize = 10;

const NO_SELECTION: Refusal = "Select something first, with V or Shift and the arrows.";

#[derive(Debug)]
pub(crate) struct Canvas {
    pub(crate) document: Document,
    pub(crate) brush: Tile,
    /// What the mouse does.
    pub(crate) tool: Tool,
    pub(crate) clipboard: Draft,
    /// The cells that neither a suggestion nor walling in may change.
    pub(crate) locked: BTreeSet<Point>,
    cursor: Point,
    /// The corner of the selection that is opposite the cursor.
    anchor: Option<Point>,
    /// Whether plain arrows stretch the selection.
    marking: bool,
    gesture: Option<Gesture>,
}

impl Canvas {
    pub(crate) fn new(draft: Draft) -> Self {
        Self {
            document: Document::new(draft),
            brush: Tile::Wall,
            tool: Tool::Pen,
            clipboard: Draft::default(),
            locked: BTreeSet::new(),
            cursor: Point::default(),
            anchor: None,
            marking: false,
            gesture: None,
        }
    }

    pub(crate) fn draft(&self) -> &Draft {
        self.document.draft()
    }

    pub(crate) fn cursor(&self) -> Point {
        self.cursor
    }

    pub(crate) fn selection(&self) -> Option<Area> {
        self.anchor.map(|anchor| Area::between(anchor, self.cursor))
    }

    /// The tool of the stroke under way.
    pub(crate) fn stroke(&self) -> Option<Tool> {
        self.gesture.as_ref()?.tool()
    }

    /// Whether a stroke or a move is under way.
    pub(crate) fn is_busy(&self) -> bool {
        self.gesture.is_some()
    }

    pub(crate) fn is_carrying(&self) -> bool {
        self.gesture.is_some() && self.stroke().is_none()
    }

    /// The last cell that the cursor can reach. Only an oversized file takes it past the limits.
    pub(crate) fn far_corner(&self) -> Point {
        let last = |side: usize| side.max(MAX_SIDE) - 1;
        Point::new(last(self.draft().width()), last(self.draft().height()))
    }

    pub(crate) fn apply(&mut self, edit: Edit) -> Result<(), Refusal> {
        if self.steer_gesture(edit) {
            return Ok(());
        }
        let (cursor, selection) = (self.cursor, self.selection());
        match edit {
            Edit::Move(motion) => {
                self.anchor = self.anchor.filter(|_| self.marking);
                self.drag(self.destination(motion));
            }
            Edit::Extend(direction) => {
                self.anchor.get_or_insert(cursor);
                self.drag(self.destination(Motion::Step(direction)));
            }
            Edit::Mark if self.marking => self.deselect(),
            Edit::Mark => (self.anchor, self.marking) = (self.anchor.or(Some(cursor)), true),
            Edit::SelectAll => {
                let (width, height) = (self.draft().width(), self.draft().height());
                self.jump(Point::default());
                self.anchor = Some(Point::new(width.max(1) - 1, height.max(1) - 1));
            }
            Edit::Cancel => self.deselect(),
            Edit::Enter => self.jump(Point::new(0, cursor.y + 1)),
            Edit::Brush(tile) => {
                self.brush = tile;
                // The select tool paints nothing, and boxes and the player are placed singly.
                if self.tool == Tool::Select || tile.has_box() || tile.has_player() {
                    self.tool = Tool::Pen;
                }
            }
            Edit::NextTool => self.tool = self.tool.next(),
            Edit::Begin(tool) => {
                let origin = self.anchor.unwrap_or(cursor);
                self.begin(Gesture::stroke(tool, Some(self.brush), origin));
            }
            Edit::Undo => {
                let at = self.document.undo().ok_or("There is nothing to undo.")?;
                self.jump(at);
            }
            Edit::Redo => {
                let at = self.document.redo().ok_or("There is nothing to redo.")?;
                self.jump(at);
            }
            Edit::Copy => {
                self.clipboard = piece(self.draft(), selection.ok_or(NO_SELECTION)?);
                self.deselect();
            }
            Edit::Cut => {
                self.clipboard = piece(self.draft(), selection.ok_or(NO_SELECTION)?);
                self.apply(Edit::Delete)?;
            }
            Edit::Paste if self.clipboard.width() == 0 => return Err("Copy something first."),
            Edit::Paste => self.begin(Gesture::carry(self.clipboard.clone(), None, cursor)?),
            Edit::Carry => self.lift(selection.ok_or(NO_SELECTION)?)?,
            Edit::RotateBack => self.apply(Edit::Transform(Symmetry::CLOCKWISE.inverse()))?,
            Edit::Transform(symmetry) if let Some(area) = selection => {
                self.transform_selection(area, symmetry)?;
            }
            _ => {
                let mut grid = self.document.grid();
                let cursor = self.change(&mut grid, edit)?;
                self.commit(grid, cursor);
            }
        }
        Ok(())
    }

    /// Moves the cursor and leaves the selection behind.
    pub(crate) fn jump(&mut self, to: Point) {
        self.deselect();
        self.drag(to);
    }

    /// Puts another drawing in this one's place, as one undo step.
    pub(crate) fn replace(&mut self, draft: &Draft) {
        self.finish();
        self.commit(Grid::of(draft), Point::default());
    }

    /// Writes a piece at the cursor, as one undo step.
    pub(crate) fn stamp(&mut self, piece: Draft) -> Result<(), Refusal> {
        self.finish();
        self.begin(Gesture::carry(piece, None, self.cursor)?);
        self.finish();
        Ok(())
    }

    fn commit(&mut self, grid: Grid, cursor: Point) {
        let before = self.cursor;
        self.document.preview(grid);
        self.jump(cursor);
        self.document.commit(before, self.cursor);
    }

    pub(crate) fn deselect(&mut self) {
        (self.anchor, self.marking) = (None, false);
    }

    fn row_length(&self, y: usize) -> usize {
        self.draft().rows().get(y).map_or(0, Vec::len)
    }

    fn destination(&self, motion: Motion) -> Point {
        let walk = |direction: Direction, cells: usize| {
            (0..cells).fold(self.cursor, |at, _| at.step(direction).unwrap_or(at))
        };
        match motion {
            Motion::Step(direction) => walk(direction, 1),
            Motion::Leap(direction) => walk(direction, LEAP),
            Motion::RowStart => Point::new(0, self.cursor.y),
            Motion::RowEnd => Point::new(self.row_length(self.cursor.y), self.cursor.y),
        }
    }
}
