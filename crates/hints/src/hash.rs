//! Recognising a position that has been seen before.

use std::hash::{DefaultHasher, Hash, Hasher};

use sokoban_engine::{Direction, Game, Point};

/// A hash of where all the boxes are, which a push updates in constant time. It is not for storing,
/// since it may differ between builds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct BoxesHash(u64);

impl BoxesHash {
    /// Of the present position.
    pub fn of(game: &Game) -> Self {
        game.boxes().into_iter().fold(Self(0), Self::toggle)
    }

    /// After the box at `from` has been pushed one cell.
    #[must_use]
    pub fn pushed(self, from: Point, way: Direction) -> Self {
        from.step(way)
            .into_iter()
            .fold(self.toggle(from), Self::toggle)
    }

    fn toggle(self, at: Point) -> Self {
        let mut hasher = DefaultHasher::new();
        at.hash(&mut hasher);
        Self(self.0 ^ hasher.finish())
    }
}
