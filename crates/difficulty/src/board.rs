//! A position to try trips on, with a meter of the work spent.
//!
//! Scores depend on the meter and on the order in which cells are visited, which is why this crate
//! has its own board and not the solver's.

use crate::floor::{Cell, Floor};
use crate::trip::{Push, Trip};

pub(crate) struct Board<'a> {
    pub(crate) floor: &'a Floor,
    pub(crate) has_box: Vec<bool>,
    pub(crate) player: Cell,
    work_left: usize,
    /// The cells of the latest walk, nearest first. `seen` holds its number for each of them.
    walked: Vec<Cell>,
    seen: Vec<u32>,
    walks: u32,
}

impl<'a> Board<'a> {
    /// The start of the level, with leave to look at about `work` cells.
    pub(crate) fn new(floor: &'a Floor, work: usize) -> Self {
        let mut board = Self {
            floor,
            has_box: vec![false; floor.area()],
            player: floor.player,
            work_left: work,
            walked: Vec::new(),
            seen: vec![0; floor.area()],
            walks: 0,
        };
        board.set_after(&[]);
        board
    }

    pub(crate) fn is_spent(&self) -> bool {
        self.work_left == 0
    }

    pub(crate) fn spend(&mut self, work: usize) {
        self.work_left = self.work_left.saturating_sub(work);
    }

    pub(crate) fn is_free(&self, at: Cell) -> bool {
        self.floor.open[at] && !self.has_box[at]
    }

    /// Sets up the position that `trips` lead to from the start.
    pub(crate) fn set_after(&mut self, trips: &[Trip]) {
        self.spend(self.floor.area() / 32 + self.floor.boxes.len() + trips.len());
        self.has_box.fill(false);
        for &at in &self.floor.boxes {
            self.has_box[at] = true;
        }
        self.player = self.floor.player;
        trips.iter().for_each(|trip| self.apply(trip));
    }

    /// Makes a trip that is known to be legal.
    pub(crate) fn apply(&mut self, trip: &Trip) {
        self.has_box[trip.first().from] = false;
        self.has_box[trip.last().to] = true;
        self.player = trip.last().from;
    }

    /// Makes a trip, or stops part of the way and says that it is not legal.
    pub(crate) fn play(&mut self, trip: &Trip) -> bool {
        trip.pushes.iter().all(|push| {
            let legal = self.is_free(push.to) && self.can_get_behind(push);
            if legal {
                self.has_box.swap(push.from, push.to);
                self.player = push.from;
            }
            legal
        })
    }

    /// Whether the player can walk to where `push` is made from.
    pub(crate) fn can_get_behind(&mut self, push: &Push) -> bool {
        let behind = self.floor.next(push.from, push.direction.opposite());
        self.is_free(behind) && self.walk(|_, at| at == behind)
    }

    /// Visits the cells that the player can walk to, nearest first, until `stop` accepts one.
    pub(crate) fn walk(&mut self, mut stop: impl FnMut(&Self, Cell) -> bool) -> bool {
        self.walks += 1;
        self.walked.clear();
        self.walked.push(self.player);
        self.seen[self.player] = self.walks;
        let mut visited = 0;
        while let Some(&at) = self.walked.get(visited) {
            if stop(self, at) {
                break;
            }
            visited += 1;
            for next in self.floor.around(at) {
                if self.seen[next] != self.walks && self.is_free(next) {
                    self.seen[next] = self.walks;
                    self.walked.push(next);
                }
            }
        }
        self.spend(self.walked.len());
        visited < self.walked.len()
    }
}
