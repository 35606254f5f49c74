//! Turning and mirroring.

use crate::{Direction, Point};

/// One of the eight ways to turn or mirror a map.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Symmetry {
    // The flips apply first, then the swap of axes.
    flip_x: bool,
    flip_y: bool,
    swap_axes: bool,
}

impl Symmetry {
    /// Swaps left and right.
    pub const MIRROR: Self = Self::from_bits(1);
    /// Swaps top and bottom.
    pub const FLIP: Self = Self::from_bits(2);
    /// A quarter turn clockwise.
    pub const CLOCKWISE: Self = Self::from_bits(6);

    const fn from_bits(bits: u8) -> Self {
        Self {
            flip_x: bits & 1 != 0,
            flip_y: bits & 2 != 0,
            swap_axes: bits & 4 != 0,
        }
    }

    /// All eight, first the one that changes nothing.
    pub fn all() -> impl Iterator<Item = Self> {
        (0..8).map(Self::from_bits)
    }

    /// The symmetry that undoes this one.
    pub fn inverse(self) -> Self {
        if self.swap_axes {
            Self {
                flip_x: self.flip_y,
                flip_y: self.flip_x,
                swap_axes: true,
            }
        } else {
            self
        }
    }

    /// Where a move points afterwards.
    pub(crate) fn direction(self, direction: Direction) -> Direction {
        let horizontal = matches!(direction, Direction::Left | Direction::Right);
        let flipped = if horizontal { self.flip_x } else { self.flip_y };
        let index = direction as usize ^ (usize::from(flipped) << 1) ^ usize::from(self.swap_axes);
        Direction::ALL[index]
    }

    /// Where a cell inside a `width` by `height` map lands.
    pub fn point(self, Point { x, y }: Point, width: usize, height: usize) -> Point {
        let flip = |at: usize, side: usize| side.saturating_sub(1).saturating_sub(at);
        let x = if self.flip_x { flip(x, width) } else { x };
        let y = if self.flip_y { flip(y, height) } else { y };
        let (x, y) = self.size(x, y);
        Point::new(x, y)
    }

    pub(crate) fn size(self, width: usize, height: usize) -> (usize, usize) {
        if self.swap_axes {
            (height, width)
        } else {
            (width, height)
        }
    }
}
