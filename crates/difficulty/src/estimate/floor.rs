//! What never changes in a level, moved one cell down and right to give it a rim of wall.

use std::collections::VecDeque;

use foldhash::{HashMap, HashMapExt};
use sokoban_engine::{CellSet, Direction, Level, Point};

pub(super) struct Floor {
    /// The number of cells, rim included.
    pub(super) area: usize,
    pub(super) open: CellSet,
    pub(super) storage: CellSet,
    /// Where a lone box could still be stored from.
    pub(super) live: CellSet,
    /// Steps to the nearest storage location, as the eye judges it: round walls, through boxes.
    pub(super) distance: HashMap<Point, u32>,
    pub(super) storages: Vec<Point>,
    pub(super) boxes: Vec<Point>,
    pub(super) player: Point,
}

impl Floor {
    pub(super) fn new(level: &Level) -> Self {
        let (width, height) = (level.width() + 2, level.height() + 2);
        let moved = |at: &Point| Point::new(at.x + 1, at.y + 1);
        let set = |cells: &[Point]| {
            let mut set = CellSet::new(width, height);
            set.extend(cells.iter().map(moved));
            set
        };
        let open = set(&level.interior());
        let mut live = open.clone();
        for at in &level.dead_squares() {
            live.remove(moved(at));
        }
        let inside = |cells: &[Point]| -> Vec<Point> {
            let cells = cells.iter().map(moved);
            cells.filter(|&at| open.contains(at)).collect()
        };
        let storages = inside(level.storages());
        Self {
            area: width * height,
            storage: set(level.storages()),
            live,
            distance: distances(&open, &storages),
            storages,
            boxes: inside(level.boxes()),
            player: moved(&level.player()),
            open,
        }
    }
}

/// The next cell that way from an open cell.
pub(super) fn next(at: Point, direction: Direction) -> Point {
    at.step(direction).expect("no open cell is on the rim")
}

pub(super) fn around(at: Point) -> [Point; 4] {
    Direction::ALL.map(|direction| next(at, direction))
}

/// The four blocks of two by two cells that hold an open cell.
pub(super) fn blocks(Point { x, y }: Point) -> [[Point; 4]; 4] {
    let block = |x, y| [(0, 0), (1, 0), (0, 1), (1, 1)].map(|(dx, dy)| Point::new(x + dx, y + dy));
    [(x - 1, y - 1), (x, y - 1), (x - 1, y), (x, y)].map(|(x, y)| block(x, y))
}

fn distances(open: &CellSet, storages: &[Point]) -> HashMap<Point, u32> {
    let (mut unseen, mut distances) = (open.clone(), HashMap::new());
    let mut queue: VecDeque<_> = storages.iter().map(|&at| (at, 0)).collect();
    while let Some((at, distance)) = queue.pop_front() {
        if unseen.remove(at) {
            distances.insert(at, distance);
            queue.extend(around(at).map(|next| (next, distance + 1)));
        }
    }
    distances
}
