//! The player's shortest walks.

use crate::{CellSet, Direction, Point};

/// The shortest walks from one cell, by breadth-first search. Of equally short walks it takes the
/// first in LURD order.
#[derive(Clone, Debug, Default)]
pub struct Walks {
    width: usize,
    /// For each cell in reading order, how the search entered it.
    entries: Vec<Option<Entry>>,
    cells: Vec<Point>,
}

#[derive(Clone, Copy, Debug)]
struct Entry {
    length: u32,
    /// The last step. It means nothing on the start.
    direction: Direction,
}

impl Walks {
    /// Every walk from `start` over the cells of `floor`.
    pub fn new(floor: &CellSet, start: Point) -> Self {
        let mut walks = Self::default();
        walks.search(floor, start, |_| false);
        walks
    }

    /// Searches again in the same memory, up to the nearest cell that `is_goal` accepts. The
    /// earlier walks are forgotten.
    pub fn search(
        &mut self,
        floor: &CellSet,
        start: Point,
        mut is_goal: impl FnMut(Point) -> bool,
    ) -> Option<Point> {
        for at in self.cells.drain(..) {
            self.entries[at.y * self.width + at.x] = None;
        }
        self.width = floor.width();
        self.entries.resize(floor.area(), None);
        self.enter(floor.index(start)?, start, 0, Direction::Left);
        let mut visited = 0;
        loop {
            let at = *self.cells.get(visited)?;
            if is_goal(at) {
                return Some(at);
            }
            visited += 1;
            let length = self.entry(at)?.length + 1;
            for direction in Direction::ALL {
                if let Some(next) = floor.neighbour(at, direction) {
                    self.enter(next.y * self.width + next.x, next, length, direction);
                }
            }
        }
    }

    /// The cells that the search reached, nearest first.
    pub fn cells(&self) -> &[Point] {
        &self.cells
    }

    /// The number of steps to a cell, if the search reached it.
    pub fn length_to(&self, at: Point) -> Option<usize> {
        Some(self.entry(at)?.length as usize)
    }

    /// The steps to a cell, if the search reached it.
    pub fn path_to(&self, mut at: Point) -> Option<Vec<Direction>> {
        let mut path = Vec::new();
        for _ in 0..self.length_to(at)? {
            let direction = self.entry(at)?.direction;
            path.push(direction);
            at = at.step(direction.opposite())?;
        }
        path.reverse();
        Some(path)
    }

    #[inline]
    fn entry(&self, at: Point) -> Option<Entry> {
        let index = at.y.checked_mul(self.width)?.checked_add(at.x)?;
        *self.entries.get(index).filter(|_| at.x < self.width)?
    }

    #[inline]
    fn enter(&mut self, index: usize, at: Point, length: u32, direction: Direction) {
        if self.entries[index].is_none() {
            self.entries[index] = Some(Entry { length, direction });
            self.cells.push(at);
        }
    }
}
