//! The plan of a player who never thinks ahead: take the nearest box that can go straight to
//! its place, and when none can, cheat by lifting one off the board.
//!
//! It needs no search, so it has something to say about a level of any size.

use std::collections::{HashSet, VecDeque};

use sokoban_engine::Direction;

use crate::board::Board;
use crate::floor::{Cell, Floor};
use crate::trip::Trip;

const WORK: usize = 12_000_000;

/// This many boxes are tried before the whole board is walked to find the rest.
const NEARBY: usize = 4;

pub(crate) struct Sketch {
    pub(crate) trips: Vec<Trip>,
    /// How many boxes had to be lifted.
    pub(crate) knots: usize,
    /// The share of the boxes that were dealt with before the work ran out.
    pub(crate) share_done: f64,
}

impl Sketch {
    pub(crate) fn of(floor: &Floor) -> Self {
        let mut novice = Novice::new(floor);
        let boxes = novice.loose;
        let (mut trips, mut knots) = (Vec::new(), 0);
        while novice.loose > 0 {
            if let Some(trip) = novice
                .deliver(NEARBY)
                .or_else(|| novice.deliver(usize::MAX))
            {
                trips.push(trip);
            } else if !novice.board.is_spent() && novice.lift() {
                knots += 1;
            } else {
                break;
            }
        }
        let share_done = (boxes - novice.loose).max(1) as f64 / boxes.max(1) as f64;
        // A first box that took all the work is no simple one.
        let knots = knots.max(usize::from(trips.is_empty() && boxes > 0));
        Self {
            trips,
            knots,
            share_done,
        }
    }

    /// Whether the trips win the level without cheating.
    pub(crate) fn is_solution(&self) -> bool {
        self.knots == 0 && self.share_done == 1.0
    }
}

struct Novice<'a> {
    board: Board<'a>,
    loose: usize,
    /// For each storage location, how many layers of boxes would lie in front of it.
    depth: Vec<u32>,
}

impl<'a> Novice<'a> {
    fn new(floor: &'a Floor) -> Self {
        Self {
            board: Board::new(floor, WORK),
            loose: floor.boxes.iter().filter(|&&at| !floor.storage[at]).count(),
            depth: depths(floor),
        }
    }

    /// Stores one of the `limit` nearest loose boxes, in a place that shuts off no deeper one.
    fn deliver(&mut self, limit: usize) -> Option<Trip> {
        let floor = self.board.floor;
        let mut near = Vec::new();
        self.board.walk(|board, at| {
            near.extend(
                floor
                    .around(at)
                    .into_iter()
                    .filter(|&next| is_loose(board, next)),
            );
            near.len() >= limit
        });
        let mut tried = HashSet::new();
        near.retain(|&at| tried.insert(at));
        let depth = &self.depth;
        let is_ready = |at: Cell| {
            let mut around = floor.blocks(at).into_iter().flatten();
            floor.storage[at] && around.all(|other| depth[other] <= depth[at])
        };
        let trip = near.into_iter().find_map(|name| {
            let pushes = self.board.route(name, is_ready)?;
            Some(Trip { name, pushes })
        })?;
        self.board.apply(&trip);
        self.depth[trip.last().to] = 0;
        self.loose -= 1;
        Some(trip)
    }

    /// Removes the first box on the shortest way to a loose one, which may be that box itself.
    fn lift(&mut self) -> bool {
        let floor = self.board.floor;
        let mut seen = vec![false; floor.area()];
        let mut queue = VecDeque::from([(self.board.player, None)]);
        self.board.spend(floor.area() / 32);
        while let Some((at, first_box)) = queue.pop_front() {
            if !floor.open[at] || std::mem::replace(&mut seen[at], true) {
                continue;
            }
            self.board.spend(4);
            let first_box = first_box.or(self.board.has_box[at].then_some(at));
            if let Some(lifted) = first_box.filter(|_| is_loose(&self.board, at)) {
                self.loose -= usize::from(lifted == at);
                self.board.has_box[lifted] = false;
                return true;
            }
            queue.extend(floor.around(at).map(|next| (next, first_box)));
        }
        false
    }
}

fn is_loose(board: &Board, at: Cell) -> bool {
    board.has_box[at] && !board.floor.storage[at]
}

/// Fills every storage location, then pulls boxes off in layers. Those that start full get 0.
fn depths(floor: &Floor) -> Vec<u32> {
    let mut full = floor.storage.clone();
    let mut depth = vec![0; floor.area()];
    let mut candidates = floor.storages.clone();
    let mut layer = 0;
    while !candidates.is_empty() {
        layer += 1;
        let is_clear = |at: Cell| floor.open[at] && !full[at];
        candidates.retain(|&at| {
            full[at]
                && Direction::ALL.into_iter().any(|way| {
                    let next = floor.next(at, way);
                    is_clear(next) && is_clear(floor.next(next, way))
                })
        });
        let mut uncovered = Vec::new();
        for at in candidates {
            if std::mem::take(&mut full[at]) {
                depth[at] = layer;
                for way in Direction::ALL {
                    let next = floor.next(at, way);
                    if floor.open[next] {
                        uncovered.extend([next, floor.next(next, way)]);
                    }
                }
            }
        }
        uncovered.retain(|&at| floor.open[at]);
        candidates = uncovered;
    }
    floor.boxes.iter().for_each(|&at| depth[at] = 0);
    depth
}
