//! Hints, warnings and wasted moves, for the play and replay screens. None of it draws.

mod coach;
mod plan;
#[cfg(test)]
mod tests;
mod waste;

use std::hash::{DefaultHasher, Hash, Hasher};
use std::time::Duration;

use sokoban_engine::{Direction, Game, Point};
use sokoban_solver::{Cancel, Options};

pub(crate) use coach::Coach;
pub(crate) use plan::Advice;
pub(crate) use waste::{Waste, find_waste};

/// Options for a search beside the game, in at most 256 MiB.
pub(crate) fn search_options(time: Duration, cancel: &Cancel) -> Options {
    let options = Options::default().memory_limit(256 << 20);
    options.time_limit(time).cancel_on(cancel)
}

/// A hash of where all the boxes are, which a push updates in constant time.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct BoxesHash(u64);

impl BoxesHash {
    fn of(game: &Game) -> Self {
        game.boxes().into_iter().fold(Self(0), Self::toggle)
    }

    fn toggle(self, at: Point) -> Self {
        let mut hasher = DefaultHasher::new();
        at.hash(&mut hasher);
        Self(self.0 ^ hasher.finish())
    }

    fn pushed(self, from: Point, way: Direction) -> Self {
        from.step(way)
            .into_iter()
            .fold(self.toggle(from), Self::toggle)
    }
}
