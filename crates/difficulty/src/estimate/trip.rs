//! A solution as people think of it: one box taken somewhere, then another. Walks are left out.

use std::collections::HashMap;

use sokoban_engine::{Direction, Lurd, Point};

use super::floor::{Floor, next};

/// One push of the box on `from`.
#[derive(Clone, Copy)]
pub(super) struct Push {
    pub(super) from: Point,
    pub(super) to: Point,
    pub(super) direction: Direction,
}

impl Push {
    pub(super) fn new(from: Point, direction: Direction) -> Self {
        let to = next(from, direction);
        Self {
            from,
            to,
            direction,
        }
    }
}

/// One or more pushes in a row of one box.
#[derive(Clone)]
pub(super) struct Trip {
    /// The cell where the box began the level, which serves as its name.
    pub(super) name: Point,
    pub(super) pushes: Vec<Push>,
}

impl Trip {
    pub(super) fn first(&self) -> Push {
        self.pushes[0]
    }

    pub(super) fn last(&self) -> Push {
        self.pushes[self.pushes.len() - 1]
    }

    /// The straight stretches.
    pub(super) fn lines(&self) -> impl Iterator<Item = &[Push]> {
        self.pushes.chunk_by(|a, b| a.direction == b.direction)
    }
}

/// The trips of a solution that has been replayed.
pub(super) fn trips_of(floor: &Floor, solution: &Lurd) -> Vec<Trip> {
    let mut names = HashMap::new();
    let mut player = floor.player;
    let mut trips = Vec::new();
    for step in solution.steps() {
        player = next(player, step.direction);
        if step.push {
            let push = Push::new(player, step.direction);
            let name = names.remove(&player).unwrap_or(player);
            names.insert(push.to, name);
            let pushes = vec![push];
            trips.push(Trip { name, pushes });
        }
    }
    join_neighbours(&mut trips);
    trips
}

/// Makes one trip of each run of trips by the same box.
pub(super) fn join_neighbours(trips: &mut Vec<Trip>) {
    trips.dedup_by(|later, earlier| {
        let same = later.name == earlier.name;
        if same {
            earlier.pushes.append(&mut later.pushes);
        }
        same
    });
}

/// Numbers the boxes that move from 0, in the order in which they come to rest.
pub(super) fn finishing_order(trips: &[Trip]) -> HashMap<Point, usize> {
    let mut order = HashMap::new();
    for trip in trips.iter().rev() {
        let later = order.len();
        order.entry(trip.name).or_insert(later);
    }
    let boxes = order.len();
    order
        .values_mut()
        .for_each(|rank| *rank = boxes - 1 - *rank);
    order
}
