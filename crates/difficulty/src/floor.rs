//! What never changes in a level, on a flat grid with a rim of wall.

use std::collections::VecDeque;

use sokoban_engine::{Direction, Level, Point};

/// An index into the grid.
pub(crate) type Cell = usize;

pub(crate) struct Floor {
    stride: usize,
    pub(crate) open: Vec<bool>,
    pub(crate) storage: Vec<bool>,
    /// Where a lone box could still be stored from.
    pub(crate) live: Vec<bool>,
    /// Steps to the nearest storage location, as the eye judges it: round walls, through boxes.
    pub(crate) distance: Vec<u32>,
    pub(crate) storages: Vec<Cell>,
    pub(crate) boxes: Vec<Cell>,
    pub(crate) player: Cell,
}

impl Floor {
    pub(crate) fn new(level: &Level) -> Self {
        let stride = level.width() + 2;
        let area = stride * (level.height() + 2);
        let cell = |at: &Point| (at.y + 1) * stride + at.x + 1;
        let marked = |points: &[Point]| {
            let mut marks = vec![false; area];
            points.iter().for_each(|at| marks[cell(at)] = true);
            marks
        };
        let open = marked(&level.interior());
        let dead = marked(&level.dead_squares());
        let inside = |points: &[Point]| points.iter().map(cell).filter(|&at| open[at]).collect();
        let mut floor = Self {
            stride,
            storage: marked(level.storages()),
            live: (0..area).map(|at| open[at] && !dead[at]).collect(),
            distance: vec![u32::MAX; area],
            storages: inside(level.storages()),
            boxes: inside(level.boxes()),
            player: cell(&level.player()),
            open,
        };
        floor.measure_distances();
        floor
    }

    pub(crate) fn area(&self) -> usize {
        self.open.len()
    }

    /// The next cell that way. `at` must be open, which keeps the answer on the grid.
    pub(crate) fn next(&self, at: Cell, direction: Direction) -> Cell {
        match direction {
            Direction::Left => at - 1,
            Direction::Up => at - self.stride,
            Direction::Right => at + 1,
            Direction::Down => at + self.stride,
        }
    }

    pub(crate) fn around(&self, at: Cell) -> [Cell; 4] {
        Direction::ALL.map(|direction| self.next(at, direction))
    }

    /// The four blocks of two by two cells that hold `at`.
    pub(crate) fn blocks(&self, at: Cell) -> [[Cell; 4]; 4] {
        let down = self.stride;
        [at - down - 1, at - down, at - 1, at].map(|top| [top, top + 1, top + down, top + down + 1])
    }

    fn measure_distances(&mut self) {
        let mut queue: VecDeque<_> = self.storages.iter().map(|&at| (at, 0)).collect();
        while let Some((at, distance)) = queue.pop_front() {
            if self.open[at] && self.distance[at] == u32::MAX {
                self.distance[at] = distance;
                queue.extend(self.around(at).map(|next| (next, distance + 1)));
            }
        }
    }
}
