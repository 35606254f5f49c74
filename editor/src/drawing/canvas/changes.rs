//! The edits that take effect at once.

use sokoban_engine::{Draft, MAX_SIDE, Point, Symmetry, Tile};

use super::Canvas;
use crate::drawing::grid::{Grid, piece};
use crate::drawing::{Area, Edit, Refusal, TOO_LARGE};

impl Canvas {
    /// Makes the edits that are one change to the grid, and gives the cursor's next place.
    pub(super) fn change(&self, grid: &mut Grid, edit: Edit) -> Result<Point, Refusal> {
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
            (Edit::Trim | Edit::Peel, _) => {
                if edit == Edit::Peel {
                    grid.peel()?;
                }
                let cut = grid.trim();
                return Ok(Point::new(x.saturating_sub(cut.x), y.saturating_sub(cut.y)));
            }
            _ => {}
        }
        Ok(cursor)
    }

    pub(super) fn transform_selection(
        &mut self,
        area: Area,
        symmetry: Symmetry,
    ) -> Result<(), Refusal> {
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
}
