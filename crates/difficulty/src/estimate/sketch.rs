//! The plan of a player who never thinks ahead: take the nearest box that can go straight to
//! its place, and when none can, cheat by lifting one off the board.
//!
//! It needs no search, so it has something to say about a level of any size.

use foldhash::{HashMap, HashMapExt, HashSet, HashSetExt};
use sokoban_engine::{Direction, Point, Walks};

use super::board::Board;
use super::floor::{Floor, around, blocks, next};
use super::trip::Trip;
use crate::Limits;

const WORK: usize = 1_500_000;

/// This many boxes are tried before the whole board is walked to find the rest.
const NEARBY: usize = 4;

pub(super) struct Sketch {
    pub(super) trips: Vec<Trip>,
    /// How many boxes had to be lifted.
    pub(super) knots: usize,
    /// The share of the boxes that were dealt with before the work ran out.
    pub(super) share_done: f64,
    /// Whether the trips win the level without cheating.
    pub(super) is_solution: bool,
}

impl Sketch {
    pub(super) fn of(floor: &Floor, limits: &Limits) -> Self {
        let mut novice = Novice::new(floor, limits);
        let (boxes, mut knots) = (novice.loose, 0);
        while novice.loose > 0 && !novice.board.is_spent() {
            if novice.deliver(NEARBY) || novice.deliver(usize::MAX) {
                continue;
            }
            if !novice.lift() {
                break;
            }
            knots += 1;
        }
        Self {
            is_solution: knots == 0 && novice.trips.len() == boxes,
            share_done: (boxes - novice.loose).max(1) as f64 / boxes.max(1) as f64,
            trips: novice.trips,
            knots,
        }
    }
}

struct Novice<'a> {
    board: Board<'a>,
    loose: usize,
    trips: Vec<Trip>,
    /// For each storage location, how many layers of boxes would lie in front of it.
    depth: HashMap<Point, u32>,
}

impl<'a> Novice<'a> {
    fn new(floor: &'a Floor, limits: &'a Limits) -> Self {
        Self {
            board: Board::new(floor, WORK, limits),
            loose: floor
                .boxes
                .iter()
                .filter(|&&at| !floor.storage.contains(at))
                .count(),
            trips: Vec::new(),
            depth: depths(floor),
        }
    }

    /// Stores one of the `limit` nearest loose boxes, in a place that shuts off no deeper one.
    fn deliver(&mut self, limit: usize) -> bool {
        let floor = self.board.floor;
        let mut near = Vec::new();
        self.board.walk(|board, at| {
            near.extend(around(at).into_iter().filter(|&next| is_loose(board, next)));
            near.len() >= limit
        });
        let mut tried = HashSet::new();
        near.retain(|&at| tried.insert(at));
        let depth = &self.depth;
        let is_ready = |at: Point| {
            let mut around = blocks(at).into_iter().flatten();
            floor.storage.contains(at) && around.all(|other| depth.get(&other) <= depth.get(&at))
        };
        for name in near {
            if let Some(pushes) = self.board.route(name, is_ready) {
                let trip = Trip { name, pushes };
                self.board.apply(&trip);
                self.depth.remove(&trip.last().to);
                self.trips.push(trip);
            } else if self.board.was_cut_off {
                // A box with more routes than the search can try has room enough: it is no knot.
                self.board.free.insert(name);
            } else {
                continue;
            }
            self.loose -= 1;
            return true;
        }
        false
    }

    /// Removes the first box on the shortest way to a loose one, which may be that box itself.
    fn lift(&mut self) -> bool {
        let board = &mut self.board;
        let (mut walks, mut visited) = (Walks::default(), 0);
        let loose = walks.search(&board.floor.open, board.player, |at| {
            visited += 1;
            is_loose(board, at)
        });
        board.spend(board.floor.area / 32 + 4 * visited);
        let Some(path) = loose.and_then(|at| walks.path_to(at)) else {
            return false;
        };
        let mut lifted = board.player;
        for direction in path {
            lifted = next(lifted, direction);
            if board.free.insert(lifted) {
                break;
            }
        }
        self.loose -= usize::from(Some(lifted) == loose);
        true
    }
}

fn is_loose(board: &Board, at: Point) -> bool {
    board.has_box(at) && !board.floor.storage.contains(at)
}

/// Fills every storage location, then pulls boxes off in layers. Those that start full are left out.
fn depths(floor: &Floor) -> HashMap<Point, u32> {
    let mut full = floor.storage.clone();
    let mut depth = HashMap::new();
    let mut candidates = floor.storages.clone();
    let mut layer = 0;
    while !candidates.is_empty() {
        layer += 1;
        let is_clear = |at: Point| floor.open.contains(at) && !full.contains(at);
        candidates.retain(|&at| {
            full.contains(at)
                && Direction::ALL.into_iter().any(|way| {
                    let near = next(at, way);
                    is_clear(near) && is_clear(next(near, way))
                })
        });
        let mut uncovered = Vec::new();
        for at in candidates {
            if full.remove(at) {
                depth.insert(at, layer);
                for way in Direction::ALL {
                    if let Some(near) = floor.open.neighbour(at, way) {
                        uncovered.extend([near, next(near, way)]);
                    }
                }
            }
        }
        uncovered.retain(|&at| floor.open.contains(at));
        candidates = uncovered;
    }
    for at in &floor.boxes {
        depth.remove(at);
    }
    depth
}
