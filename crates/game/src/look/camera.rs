//! Which part of a map is on screen.

use std::cell::Cell;

use ratatui::layout::{Position, Rect};
use sokoban_engine::{Game, Point};

/// How many squares stay in sight ahead of the player.
const MARGIN: usize = 4;

/// Follows the player over a map that does not fit, and stands still until an edge comes near.
#[derive(Debug, Default)]
pub(crate) struct Camera {
    corner: Cell<Point>,
    /// Where the player stood when the view was moved by hand. It stays until they move.
    held_at: Cell<Option<Point>>,
}

/// A part of a map, and where it is on screen.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Viewport {
    pub(crate) area: Rect,
    /// The first square shown.
    pub(crate) corner: Point,
    /// The rows of one square.
    pub(crate) scale: u16,
}

impl Camera {
    pub(crate) fn pan(&self, game: &Game, right: isize, down: isize) {
        let Point { x, y } = self.corner.get();
        let (x, y) = (
            x.saturating_add_signed(right),
            y.saturating_add_signed(down),
        );
        self.corner.set(Point::new(x, y));
        self.held_at.set(Some(game.player()));
    }

    /// Centres the map in `area`, at the largest scale up to `largest` at which all of it fits.
    pub(super) fn frame(&self, game: &Game, area: Rect, largest: u16) -> Viewport {
        let (width, height) = (game.level().width(), game.level().height());
        let (columns, rows) = (usize::from(area.width / 2), usize::from(area.height));
        let scale = (columns / width).min(rows / height);
        let scale = scale.clamp(1, largest.into()) as u16;
        let (columns, rows) = (columns.min(width), rows.min(height));

        let (player, mut corner) = (game.player(), self.corner.get());
        if self.held_at.get() != Some(player) {
            self.held_at.set(None);
            corner.x = follow(corner.x, player.x, columns);
            corner.y = follow(corner.y, player.y, rows);
        }
        let corner = Point::new(corner.x.min(width - columns), corner.y.min(height - rows));
        self.corner.set(corner);

        let (width, height) = (columns as u16 * 2 * scale, rows as u16 * scale);
        let x = area.x + (area.width - width) / 2;
        let area = Rect::new(x, area.y + (area.height - height) / 2, width, height);
        Viewport {
            area,
            corner,
            scale,
        }
    }
}

fn follow(first: usize, player: usize, shown: usize) -> usize {
    let margin = MARGIN.min(shown.saturating_sub(1) / 2);
    let first = first.max((player + margin + 1).saturating_sub(shown));
    first.min(player.saturating_sub(margin))
}

impl Viewport {
    /// The square under a position inside the area.
    pub(crate) fn square_at(&self, at: Position) -> Point {
        let x = (at.x - self.area.x) / (2 * self.scale);
        let y = (at.y - self.area.y) / self.scale;
        Point::new(
            self.corner.x + usize::from(x),
            self.corner.y + usize::from(y),
        )
    }
}
