//! The document with its cursor, selection, brush and clipboard.

use sokoban_engine::{Direction, Draft, MAX_SIDE, Point, Symmetry, Tile};

use super::document::Document;
use super::gesture::Gesture;
use super::grid::{Grid, piece};
use super::{Area, Edit, Motion, Refusal, TOO_LARGE, Tool};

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
            Edit::Brush(tile) => self.brush = tile,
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

    /// Makes the edits that are one change to the grid, and gives the cursor's next place.
    fn change(&self, grid: &mut Grid, edit: Edit) -> Result<Point, Refusal> {
        let cursor @ Point { x, y } = self.cursor;
        match (edit, self.selection()) {
            (Edit::Type(tile), Some(area)) => grid.paint(area.cells(), tile, cursor),
            (Edit::Type(tile), None) => {
                grid.paint([cursor], tile, cursor);
                return Ok(Point::new(x + 1, y));
            }
            (Edit::Backspace | Edit::Delete, Some(area)) => {
                grid.erase_area(area);
                return Ok(area.first);
            }
            (Edit::Backspace, None) if x == 0 && y > 0 => {
                return Ok(Point::new(self.row_length(y - 1), y - 1));
            }
            (Edit::Backspace, None) if x > 0 => {
                grid.erase(vec![Point::new(x - 1, y)]);
                return Ok(Point::new(x - 1, y));
            }
            (Edit::Delete, None) => grid.erase(vec![cursor]),
            (Edit::InsertRow, _) => grid.insert_row(y)?,
            (Edit::InsertColumn, _) => grid.insert_column(x)?,
            (Edit::DeleteRow, _) => grid.delete_row(y),
            (Edit::DeleteColumn, _) => grid.delete_column(x),
            (Edit::Transform(symmetry), _) => {
                grid.transform(symmetry)?;
                return Ok(symmetry.point(cursor, self.draft().width(), self.draft().height()));
            }
            (Edit::Enclose, _) => {
                let shift = grid.enclose()?;
                return Ok(Point::new(x + shift.x, y + shift.y));
            }
            (Edit::Trim, _) => {
                let cut = grid.trim();
                return Ok(Point::new(x.saturating_sub(cut.x), y.saturating_sub(cut.y)));
            }
            _ => {}
        }
        Ok(cursor)
    }

    /// Lets the gesture under way use an edit. One that it has no use for ends it first.
    fn steer_gesture(&mut self, edit: Edit) -> bool {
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
        // Whoever starts a shape by key and then reaches for the mouse means to draw it by mouse.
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

    fn transform_selection(&mut self, area: Area, symmetry: Symmetry) -> Result<(), Refusal> {
        if area.width().max(area.height()) > MAX_SIDE {
            return Err(TOO_LARGE);
        }
        let mut rows = piece(self.draft(), area).into_rows();
        rows.resize(area.height(), Vec::new());
        for row in &mut rows {
            row.resize(area.width(), Tile::Floor);
        }
        let turned = Draft::from_rows(rows).transformed(symmetry);
        let Point { x, y } = area.first;
        let last = Point::new(x + turned.width() - 1, y + turned.height() - 1);
        if last.x.max(last.y) >= MAX_SIDE {
            return Err(TOO_LARGE);
        }
        let mut grid = self.document.grid();
        grid.erase_area(area);
        grid.stamp(&turned, area.first);
        self.commit(grid, last);
        self.anchor = Some(area.first);
        Ok(())
    }

    fn commit(&mut self, grid: Grid, cursor: Point) {
        let before = self.cursor;
        self.document.preview(grid);
        self.jump(cursor);
        self.document.commit(before, self.cursor);
    }

    fn lift(&mut self, area: Area) -> Result<(), Refusal> {
        let piece = piece(self.draft(), area);
        self.begin(Gesture::carry(piece, Some(area), self.cursor)?);
        Ok(())
    }

    fn begin(&mut self, gesture: Gesture) {
        self.gesture = Some(gesture);
        self.jump(self.cursor);
    }

    fn cancel(&mut self) {
        self.gesture = None;
        self.document.drop_preview();
    }

    fn deselect(&mut self) {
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
