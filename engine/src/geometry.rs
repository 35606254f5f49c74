//! Cells and directions.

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
    #[inline]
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
