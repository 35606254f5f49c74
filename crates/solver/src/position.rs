//! Positions, and the moves between them.

use crate::board::{Bits, Side, Square};

/// Boxes, and where the player can walk among them.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Position<const N: usize> {
    pub(crate) boxes: Bits<N>,
    pub(crate) reach: Bits<N>,
}

impl<const N: usize> Position<N> {
    /// The square that stands for the player's whole region.
    pub(crate) fn player(&self) -> Square {
        self.reach.first().expect("the player stands somewhere")
    }
}

/// One box taken from one square to another, with the side of it that the player ends on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Move {
    from: u32,
    to_and_side: u32,
}

impl Move {
    const DELETED: u32 = 1 << 31;

    pub(crate) fn new(from: Square, to: Square, side: Side) -> Self {
        Self {
            from: from as u32,
            to_and_side: (to << 2 | side) as u32,
        }
    }

    /// A move after which the box is taken off the board. Only plans have these.
    pub(crate) fn deletion(from: Square, to: Square) -> Self {
        Self::new(from | Self::DELETED as Square, to, 0)
    }

    pub(crate) fn is_deletion(self) -> bool {
        self.from & Self::DELETED != 0
    }

    /// A number that differs between moves.
    pub(crate) fn code(self) -> u64 {
        u64::from(self.from) << 32 | u64::from(self.to_and_side)
    }

    pub(crate) fn from(self) -> Square {
        (self.from & !Self::DELETED) as Square
    }

    pub(crate) fn to(self) -> Square {
        self.to_and_side as Square >> 2
    }

    pub(crate) fn side(self) -> Side {
        self.to_and_side as Side & 3
    }
}
