//! The two ways to compare solutions.

use sokoban_engine::Lurd;

/// The count that a short solution minimises. The other count breaks ties.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Measure {
    /// The fewest pushes, then the fewest moves.
    #[default]
    Pushes,
    /// The fewest moves, then the fewest pushes.
    Moves,
}

/// Both counts in one number, the measured one in the upper half, so that costs add and compare
/// as integers.
pub(crate) type Cost = i64;

/// A push adds one to both counts.
pub(crate) const PUSH: Cost = (1 << 32) + 1;

/// The measured count of a cost.
pub(crate) fn measured(cost: Cost) -> i64 {
    cost >> 32
}

impl Measure {
    /// The measured count, then the other. Of two solutions, the shorter has the lesser pair.
    pub fn length(self, moves: &Lurd) -> (usize, usize) {
        match self {
            Self::Pushes => (moves.pushes(), moves.moves()),
            Self::Moves => (moves.moves(), moves.pushes()),
        }
    }

    /// The pushes and the moves of a cost.
    pub(crate) fn counts(self, cost: Cost) -> (usize, usize) {
        let (first, second) = (measured(cost) as usize, cost as u32 as usize);
        match self {
            Self::Pushes => (first, second),
            Self::Moves => (second, first),
        }
    }

    /// The cost of one step that pushes nothing.
    pub(crate) fn step(self) -> Cost {
        match self {
            Self::Pushes => 1,
            Self::Moves => 1 << 32,
        }
    }
}
