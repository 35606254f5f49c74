//! Scrolling over a board.

use ratatui::layout::{Position, Rect, Size};
use sokoban_engine::{Level, Point};

/// The part of a board that is in sight, and where it is on the screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Viewport {
    /// Where it is on the screen.
    pub area: Rect,
    /// The board's cell at the top left.
    pub corner: Point,
    /// The screen's columns and rows that one cell takes. Neither is 0.
    pub cell: Size,
}

impl Viewport {
    /// Scrolls no further than it must to show `focus` and `margin` cells around it. A margin that
    /// is too large for the area centres the focus.
    #[must_use]
    pub fn following(self, focus: Point, margin: usize) -> Self {
        let follow = |first: usize, at: usize, shown: u16| {
            let last = usize::from(shown).saturating_sub(1);
            let margin = margin.min(last / 2);
            first.clamp(
                (at + margin).saturating_sub(last),
                at.saturating_sub(margin),
            )
        };
        let shown = self.shown();
        let x = follow(self.corner.x, focus.x, shown.width);
        let corner = Point::new(x, follow(self.corner.y, focus.y, shown.height));
        Self { corner, ..self }
    }

    /// Shows nothing beyond the level's edges, and centres a level that is smaller than the area.
    #[must_use]
    pub fn fitted_to(self, level: &Level) -> Self {
        // A level has at most 255 rows and columns.
        let columns = self.shown().width.min(level.width() as u16);
        let rows = self.shown().height.min(level.height() as u16);
        let corner = Point::new(
            self.corner.x.min(level.width() - usize::from(columns)),
            self.corner.y.min(level.height() - usize::from(rows)),
        );
        let (width, height) = (columns * self.cell.width, rows * self.cell.height);
        let x = self.area.x + (self.area.width - width) / 2;
        let y = self.area.y + (self.area.height - height) / 2;
        let area = Rect::new(x, y, width, height);
        Self {
            area,
            corner,
            ..self
        }
    }

    /// Each cell in sight, with the screen position of its top left.
    pub fn cells(self) -> impl Iterator<Item = (Point, Position)> {
        Rect::from(self.shown()).positions().map(move |offset| {
            let x = self.area.x + offset.x * self.cell.width;
            let position = Position::new(x, self.area.y + offset.y * self.cell.height);
            (self.cell_at(position), position)
        })
    }

    /// The cell at a screen position. Outside the area it is the cell just past that edge.
    pub fn cell_at(self, at: Position) -> Point {
        let along = |first: usize, offset: Option<u16>, length: u16, size: u16| match offset {
            Some(offset) => first + usize::from(offset.min(length) / size),
            None => first.saturating_sub(1),
        };
        let Self { area, corner, cell } = self;
        Point::new(
            along(corner.x, at.x.checked_sub(area.x), area.width, cell.width),
            along(corner.y, at.y.checked_sub(area.y), area.height, cell.height),
        )
    }

    /// How many whole cells the area holds.
    fn shown(self) -> Size {
        let Self { area, cell, .. } = self;
        Size::new(area.width / cell.width, area.height / cell.height)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Five cells by one, each two columns wide, from the board's column 10.
    const STRIP: Viewport = Viewport {
        area: Rect::new(4, 1, 11, 1),
        corner: Point::new(10, 0),
        cell: Size::new(2, 1),
    };

    #[test]
    fn it_scrolls_only_once_the_focus_nears_an_edge() {
        let first = |x, margin| STRIP.following(Point::new(x, 0), margin).corner.x;
        assert_eq!([10, 11, 13, 14].map(|x| first(x, 1)), [9, 10, 10, 11]);
        assert_eq!(first(30, usize::MAX), 28);
    }

    #[test]
    fn a_small_level_is_centred_and_a_large_one_ends_at_the_edge() {
        let fitted = |map: &str| STRIP.fitted_to(&Level::from_xop(map).unwrap());
        assert_eq!(fitted("PXO").area, Rect::new(6, 1, 6, 1));
        let columns: Vec<_> = fitted("PX    O")
            .cells()
            .map(|(at, to)| (at.x, to.x))
            .collect();
        assert_eq!(columns, [(2, 4), (3, 6), (4, 8), (5, 10), (6, 12)]);
    }
}
