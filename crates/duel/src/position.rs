//! Where things stand on one player's board.

use serde::{Deserialize, Serialize};
use sokoban_engine::{Direction, Game, Point};

/// A cell of a duel map. Both coordinates count from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Square {
    /// The column.
    pub x: u8,
    /// The row.
    pub y: u8,
}

impl Square {
    /// The square at a point of a level, whose sides are at most 255 cells long.
    pub fn at(point: Point) -> Self {
        let (x, y) = (point.x as u8, point.y as u8);
        Self { x, y }
    }

    /// The same cell, as the engine names it.
    pub fn point(self) -> Point {
        Point::new(self.x.into(), self.y.into())
    }

    /// The next square that way. Off the top or the left, it lies outside every duel map.
    pub(crate) fn next(self, direction: Direction) -> Self {
        let outside = Point::new(255, 255);
        Self::at(self.point().step(direction).unwrap_or(outside))
    }
}

/// What has changed on a copy of the map. The lists are sorted, so equal boards are equal.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Position {
    /// Where the player stands.
    pub player: Square,
    /// Where the boxes stand.
    pub boxes: Vec<Square>,
    /// The walls that the opponent has placed.
    pub walls: Vec<Square>,
}

impl Position {
    pub(crate) fn start_of(game: &Game) -> Self {
        let mut boxes: Vec<_> = game.boxes().into_iter().map(Square::at).collect();
        boxes.sort_unstable();
        Self {
            player: Square::at(game.player()),
            boxes,
            walls: Vec::new(),
        }
    }

    pub(crate) fn with_wall(&self, at: Square) -> Self {
        let mut position = self.clone();
        position.walls.push(at);
        position.walls.sort_unstable();
        position
    }

    /// After a push, which the engine must have allowed.
    pub(crate) fn pushed(&self, from: Square, direction: Direction) -> Self {
        self.with_box_moved(from, from.next(direction), from)
    }

    /// Before the push that left the player on `to`.
    pub(crate) fn pulled(&self, to: Square, direction: Direction) -> Self {
        self.with_box_moved(to.next(direction), to, to.next(direction.opposite()))
    }

    fn with_box_moved(&self, from: Square, to: Square, player: Square) -> Self {
        let moved = |&at: &Square| if at == from { to } else { at };
        let mut boxes: Vec<_> = self.boxes.iter().map(moved).collect();
        boxes.sort_unstable();
        Self {
            player,
            boxes,
            walls: self.walls.clone(),
        }
    }
}
