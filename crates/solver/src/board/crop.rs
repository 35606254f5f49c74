//! Crops a level to the floor that matters, and turns it the same way as all its copies.

use sokoban_engine::{Direction, Draft, Level, Point, Tile};

use crate::proof::{self, Proof};

/// The floor left to the player once boxes that can never move count as walls.
pub(super) fn floor_in_play(level: &Level) -> Result<Vec<Point>, Proof> {
    let width = level.width();
    let index = |at: Point| at.y * width + at.x;
    let mut frozen = vec![false; width * level.height()];
    for at in level.frozen_boxes() {
        frozen[index(at)] = true;
    }
    let mut blocked = frozen.clone();
    blocked[index(level.player())] = true;
    let mut cells = vec![level.player()];
    let mut visited = 0;
    while let Some(&at) = cells.get(visited) {
        visited += 1;
        let around = Direction::ALL.map(|way| level.neighbour(at, way));
        for next in around.into_iter().flatten() {
            if !std::mem::replace(&mut blocked[index(next)], true) {
                cells.push(next);
            }
        }
    }
    proof::boxes_in_play(level, |at| frozen[index(at)], |at| blocked[index(at)])?;
    Ok(cells)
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
