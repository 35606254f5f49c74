//! The level in the forms that searches work on.

mod bitboard;
mod bits;
mod clumps;
mod crop;
mod layout;
mod obstacles;
mod ring;
mod trips;

pub(crate) use bitboard::Board;
pub(crate) use bits::Bits;
pub(crate) use crop::floor_in_play;
pub(crate) use layout::Layout;
use layout::{MAX_NARROW_WORDS, WIDE_WORDS};
pub(crate) use obstacles::Obstacles;
pub(crate) use trips::{Stop, Trips};

/// Work that is compiled for each size of [`Bits`].
pub(crate) trait SizedJob {
    type Output;

    fn run<const N: usize>(self) -> Self::Output;
}

/// Runs `job` with the fewest words that hold `layout`.
pub(crate) fn on_sized_board<J: SizedJob>(layout: &Layout, job: J) -> J::Output {
    match layout.size().div_ceil(64) {
        ..=2 => job.run::<2>(),
        3..=5 => job.run::<5>(),
        6..=10 => job.run::<10>(),
        11..=20 => job.run::<20>(),
        21..=MAX_NARROW_WORDS => job.run::<MAX_NARROW_WORDS>(),
        _ => job.run::<WIDE_WORDS>(),
    }
}

/// An index into the padded grid of a [`Layout`].
pub(crate) type Square = usize;

/// Left, up, right or down, as 0 to 3: a direction, or the side of a box that the player is on.
pub(crate) type Side = usize;

/// A set of sides, one bit each.
pub(crate) type Sides = u8;

pub(crate) const ALL_SIDES: Sides = 0b1111;

pub(crate) const fn opposite(side: Side) -> Side {
    side ^ 2
}

/// Forward from the start, or backward from the solved position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Way {
    Push,
    Pull,
}

impl Way {
    pub(crate) fn reversed(self) -> Self {
        match self {
            Self::Push => Self::Pull,
            Self::Pull => Self::Push,
        }
    }

    /// Where a box goes when the player moves it from `side`. It also maps that heading back to
    /// the side.
    pub(crate) fn heading(self, side: Side) -> Side {
        match self {
            Self::Push => opposite(side),
            Self::Pull => side,
        }
    }
}

/// A fixed, well-mixed function of `value`, for hashes and for repeatable tie-breaks.
pub(crate) const fn scramble(value: u64) -> u64 {
    let value = (value ^ 0x6A09_E667_F3BC_C909).wrapping_mul(0xD6E8_FEB8_6659_FD93);
    let value = (value ^ value >> 32).wrapping_mul(0xD6E8_FEB8_6659_FD93);
    value ^ value >> 32
}
