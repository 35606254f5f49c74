//! Crops a level to the floor that matters, and turns it the same way as all its copies.

use sokoban_engine::{CellSet, Draft, Level, Point, Tile, Walks};

/// The cells that the player can walk to if the `frozen` boxes are walls and the others are gone.
pub(crate) fn floor_in_play(level: &Level, frozen: &[Point]) -> Walks {
    let mut floor = CellSet::new(level.width(), level.height());
    for (at, tile) in level.draft().cells() {
        if tile != Tile::Wall {
            floor.insert(at);
        }
    }
    for &at in frozen {
        floor.remove(at);
    }
    Walks::new(&floor, level.player())
}

/// Where `cells` stand in the canonical orientation, turned to be no wider than high.
pub(super) fn orient(level: &Level, cells: &[Point]) -> Vec<Point> {
    let mut rows = vec![vec![Tile::Wall; level.width()]; level.height()];
    for &at in cells {
        rows[at.y][at.x] = level.tile(at).unwrap_or(Tile::Wall);
    }
    let in_play = Draft::from_rows(rows).to_level();
    let (_, symmetry) = in_play.as_ref().unwrap_or(level).canonical();
    let turn = |&at: &Point| symmetry.point(at, level.width(), level.height());
    let turned: Vec<_> = cells.iter().map(turn).collect();
    let span = |axis: fn(&Point) -> usize| {
        let least = turned.iter().map(axis).min().unwrap_or(0);
        (least, turned.iter().map(axis).max().unwrap_or(0) - least)
    };
    let ((left, width), (top, height)) = (span(|at| at.x), span(|at| at.y));
    let place = |at: &Point| {
        let (x, y) = (at.x - left, at.y - top);
        if width > height {
            Point::new(y, x)
        } else {
            Point::new(x, y)
        }
    };
    turned.iter().map(place).collect()
}
