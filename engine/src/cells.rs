//! Sets of cells.

use crate::{Direction, Point};

/// A set of the cells of a rectangle. Cells outside the rectangle are never in it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct CellSet {
    width: usize,
    height: usize,
    /// One flag a cell, in reading order.
    flags: Vec<bool>,
}

impl CellSet {
    /// An empty set for a map of this size.
    pub fn new(width: usize, height: usize) -> Self {
        Self {
            width,
            height,
            flags: vec![false; width * height],
        }
    }

    /// Whether the cell is in the set.
    #[inline]
    pub fn contains(&self, at: Point) -> bool {
        self.index(at).is_some_and(|index| self.flags[index])
    }

    /// Adds a cell, and says whether that changed the set.
    #[inline]
    pub fn insert(&mut self, at: Point) -> bool {
        self.set(at, true)
    }

    /// Takes a cell out, and says whether that changed the set.
    #[inline]
    pub fn remove(&mut self, at: Point) -> bool {
        self.set(at, false)
    }

    /// The cells, in reading order.
    pub fn iter(&self) -> impl Iterator<Item = Point> + '_ {
        let members = (0..self.flags.len()).filter(|&index| self.flags[index]);
        members.map(|index| Point::new(index % self.width, index / self.width))
    }

    /// The next cell that way, if it is in the set.
    #[inline]
    pub fn neighbour(&self, at: Point, direction: Direction) -> Option<Point> {
        at.step(direction).filter(|&next| self.contains(next))
    }

    /// The number of cells in the rectangle.
    pub(crate) fn area(&self) -> usize {
        self.flags.len()
    }

    pub(crate) fn width(&self) -> usize {
        self.width
    }

    /// The cell's place in reading order, if it is in the rectangle.
    #[inline]
    pub(crate) fn index(&self, at: Point) -> Option<usize> {
        (at.x < self.width && at.y < self.height).then(|| at.y * self.width + at.x)
    }

    #[inline]
    fn set(&mut self, at: Point, member: bool) -> bool {
        let index = self.index(at);
        index.is_some_and(|index| std::mem::replace(&mut self.flags[index], member) != member)
    }
}

impl Extend<Point> for CellSet {
    fn extend<I: IntoIterator<Item = Point>>(&mut self, cells: I) {
        for at in cells {
            self.insert(at);
        }
    }
}
