//! Cells, directions and the symmetries of a rectangle.

use std::fmt;

/// A cell: `x` counts columns and `y` rows, both from 0. Points sort in reading order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Point {
    /// The row.
    pub y: usize,
    /// The column.
    pub x: usize,
}

impl Point {
    /// The cell in column `x` of row `y`.
    pub const fn new(x: usize, y: usize) -> Self {
        Self { y, x }
    }

    /// The next cell that way, or `None` above the first row or left of the first column.
    pub fn step(self, direction: Direction) -> Option<Self> {
        let Self { x, y } = self;
        Some(match direction {
            Direction::Left => Self::new(x.checked_sub(1)?, y),
            Direction::Up => Self::new(x, y.checked_sub(1)?),
            Direction::Right => Self::new(x.checked_add(1)?, y),
            Direction::Down => Self::new(x, y.checked_add(1)?),
        })
    }
}

/// As messages name a cell: `line 2, column 5`, counting from 1.
impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (line, column) = (self.y.saturating_add(1), self.x.saturating_add(1));
        write!(f, "line {line}, column {column}")
    }
}

/// One of the four ways to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[allow(missing_docs)]
pub enum Direction {
    Left,
    Up,
    Right,
    Down,
}

impl Direction {
    /// Every direction, in LURD order.
    pub const ALL: [Self; 4] = [Self::Left, Self::Up, Self::Right, Self::Down];

    /// The way back.
    pub const fn opposite(self) -> Self {
        Self::ALL[self as usize ^ 2]
    }
}

impl fmt::Display for Direction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(["left", "up", "right", "down"][*self as usize])
    }
}

/// One of the eight ways to turn or mirror a map.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Symmetry {
    // The flips apply first, then the swap of axes.
    flip_x: bool,
    flip_y: bool,
    swap_axes: bool,
}

impl Symmetry {
    /// Changes nothing.
    pub const IDENTITY: Self = Self::from_bits(0);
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

    /// All eight, the identity first.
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
    pub fn direction(self, direction: Direction) -> Direction {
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
