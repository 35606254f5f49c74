//! A map in the making, and the random changes that are tried on it.

use fastrand::Rng;
use sokoban_engine::{Direction, Draft, Level, Point, Tile};

use crate::{Change, Request};

/// The patches that rooms are carved from, as width and height.
const PATCHES: [(usize, usize); 7] = [(2, 2), (3, 2), (2, 3), (3, 1), (1, 3), (4, 1), (1, 4)];

/// The share of the inside that starts as floor, in percent.
const FLOOR_PERCENT: usize = 60;

/// Rows of tiles. The random changes need a rectangle whose rim is wall.
#[derive(Clone)]
pub(crate) struct Layout {
    rows: Vec<Vec<Tile>>,
    /// Whether a box or the player may share a cell with a storage location.
    may_cover: bool,
}

impl Layout {
    /// Connected floor with a player and no box.
    pub(crate) fn carved(request: &Request, rng: &mut Rng) -> Self {
        let Request {
            width,
            height,
            may_cover,
            ..
        } = *request;
        let rows = vec![vec![Tile::Wall; width]; height];
        let mut layout = Self { rows, may_cover };
        let inside = (width - 2) * (height - 2);
        let mut floor = 0;
        while floor * 100 < inside * FLOOR_PERCENT {
            let (across, down) = PATCHES[below(PATCHES.len(), rng)];
            let (across, down) = (across.min(width - 2), down.min(height - 2));
            let (left, top) = (
                1 + below(width - 1 - across, rng),
                1 + below(height - 1 - down, rng),
            );
            let patch: Vec<_> = (0..across * down)
                .map(|n| Point::new(left + n % across, top + n / across))
                .collect();
            let shared = patch
                .iter()
                .filter(|&&at| layout.get(at) == Tile::Floor)
                .count();
            // A small overlap keeps the floor in one piece without making halls.
            if floor == 0 || shared == 1 || (shared > 1 && below(20, rng) == 0) {
                floor += patch.len() - shared;
                patch.into_iter().for_each(|at| layout.set(at, Tile::Floor));
            }
        }
        layout.put(Tile::Player, rng);
        layout
    }

    pub(crate) fn of(level: &Level, may_cover: bool) -> Self {
        let rows = level.draft().rows().to_vec();
        Self { rows, may_cover }
    }

    pub(crate) fn apply(&mut self, change: Change) {
        match change {
            Change::AddWall(at) => self.set(at, Tile::Wall),
            Change::RemoveWall(at) => self.set(at, Tile::Floor),
            Change::Move { piece, from, to } => {
                self.remove(from, piece);
                self.add(to, piece);
            }
            Change::AddBox { at, storage } => {
                self.add(at, Tile::Box);
                self.add(storage, Tile::Storage);
            }
        }
    }

    pub(crate) fn level(&self) -> Option<Level> {
        Draft::from_rows(self.rows.clone()).to_level().ok()
    }

    /// A copy with one more box and storage location.
    pub(crate) fn with_another_box(&self, rng: &mut Rng) -> Option<Self> {
        let mut layout = if rng.bool() {
            self.changed(rng)?
        } else {
            self.clone()
        };
        layout.put(Tile::Box, rng)?;
        layout.put(Tile::Storage, rng)?;
        Some(layout)
    }

    /// A copy with a change or two, or `None` if a randomly chosen one cannot be made.
    pub(crate) fn changed(&self, rng: &mut Rng) -> Option<Self> {
        let mut layout = self.clone();
        for _ in 0..=below(2, rng) {
            match below(10, rng) {
                0..2 => layout.put(Tile::Wall, rng),
                2..4 => layout.dig(rng),
                4..7 => layout.shift(Tile::Box, rng),
                7..9 => layout.shift(Tile::Storage, rng),
                _ => layout.shift(Tile::Player, rng),
            }?;
        }
        Some(layout)
    }

    fn put(&mut self, tile: Tile, rng: &mut Rng) -> Option<()> {
        let at = self.pick(rng, |at| self.suits(tile, at))?;
        self.add(at, tile);
        Some(())
    }

    fn dig(&mut self, rng: &mut Rng) -> Option<()> {
        let is_face = |at| self.get(at) == Tile::Wall && self.walls_around(at) != [true; 4];
        let at = self.pick(rng, is_face)?;
        self.apply(Change::RemoveWall(at));
        Some(())
    }

    /// Moves a random tile of this kind.
    fn shift(&mut self, tile: Tile, rng: &mut Rng) -> Option<()> {
        let from = self.pick(rng, |at| self.holds(at, tile))?;
        self.shift_from(tile, from, rng)
    }

    /// A copy with the box on `from` somewhere else.
    pub(crate) fn with_box_moved(&self, from: Point, rng: &mut Rng) -> Option<Self> {
        let mut layout = self.clone();
        layout.shift_from(Tile::Box, from, rng)?;
        Some(layout)
    }

    /// Moves `tile` away from `from`: two times in three, by at most two steps.
    fn shift_from(&mut self, tile: Tile, from: Point, rng: &mut Rng) -> Option<()> {
        let reach = if below(3, rng) == 0 { usize::MAX } else { 2 };
        let is_near = |at: Point| at.x.abs_diff(from.x) + at.y.abs_diff(from.y) <= reach;
        let to = self.pick(rng, |at| is_near(at) && self.suits(tile, at))?;
        self.apply(Change::Move {
            piece: tile,
            from,
            to,
        });
        Some(())
    }

    pub(crate) fn suits(&self, tile: Tile, at: Point) -> bool {
        let [left, up, right, down] = self.walls_around(at);
        let is_corner = (left || right) && (up || down);
        let has_room = self.get(at) == Tile::Floor
            || (self.may_cover && stacked(self.get(at), tile).is_some());
        has_room && !(tile == Tile::Box && is_corner)
    }

    pub(crate) fn holds(&self, at: Point, tile: Tile) -> bool {
        self.get(at) == tile || unstacked(self.get(at), tile).is_some()
    }

    fn add(&mut self, at: Point, tile: Tile) {
        self.set(at, stacked(self.get(at), tile).unwrap_or(tile));
    }

    fn remove(&mut self, at: Point, tile: Tile) {
        self.set(at, unstacked(self.get(at), tile).unwrap_or(Tile::Floor));
    }

    /// A random cell inside the rim for which `accepts` is true.
    fn pick(&self, rng: &mut Rng, accepts: impl Fn(Point) -> bool) -> Option<Point> {
        let (width, height) = (self.rows[0].len(), self.rows.len());
        let inside = (1..height - 1).flat_map(|y| (1..width - 1).map(move |x| Point::new(x, y)));
        let cells: Vec<_> = inside.filter(|&at| accepts(at)).collect();
        (!cells.is_empty()).then(|| cells[below(cells.len(), rng)])
    }

    fn walls_around(&self, at: Point) -> [bool; 4] {
        Direction::ALL.map(|way| at.step(way).is_none_or(|next| self.get(next) == Tile::Wall))
    }

    fn get(&self, at: Point) -> Tile {
        let tile = self.rows.get(at.y).and_then(|row| row.get(at.x));
        tile.copied().unwrap_or(Tile::Wall)
    }

    fn set(&mut self, at: Point, tile: Tile) {
        self.rows[at.y][at.x] = tile;
    }
}

/// The covered storage location that two tiles make together, if they do.
fn stacked(one: Tile, other: Tile) -> Option<Tile> {
    match (one, other) {
        (Tile::Storage, Tile::Box) | (Tile::Box, Tile::Storage) => Some(Tile::BoxOnStorage),
        (Tile::Storage, Tile::Player) | (Tile::Player, Tile::Storage) => {
            Some(Tile::PlayerOnStorage)
        }
        _ => None,
    }
}

/// What is left of a covered storage location without `part`, if that is part of it.
fn unstacked(covered: Tile, part: Tile) -> Option<Tile> {
    let mut parts = [Tile::Storage, Tile::Box, Tile::Player].into_iter();
    parts.find(|&rest| stacked(rest, part) == Some(covered))
}

/// A number from 0 up to `limit`. `Rng::usize` would draw differently on 32-bit machines.
pub(crate) fn below(limit: usize, rng: &mut Rng) -> usize {
    rng.u32(..limit as u32) as usize
}
