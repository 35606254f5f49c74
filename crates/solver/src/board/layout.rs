//! A level's floor, as numbered squares.

use sokoban_engine::{Direction, Level, Point, Tile};

use super::crop::orient;
use super::{Side, Square};

/// Up to this size a row is shorter than a word. Beyond it, rows are whole words.
pub(crate) const MAX_NARROW_WORDS: usize = 40;

/// Holds the largest map: 258 rows of four words.
pub(crate) const WIDE_WORDS: usize = 1032;

/// Every floor square has all eight neighbours inside the grid. Turned and mirrored copies of a
/// level get the same layout, and so the same search.
#[derive(Clone)]
pub(crate) struct Layout {
    pub(crate) stride: usize,
    pub(crate) floor: Vec<bool>,
    pub(crate) goals: Vec<Square>,
    pub(crate) boxes: Vec<Square>,
    pub(crate) player: Square,
    /// A square that the player must be able to reach at the end. Only part of a solution has one.
    pub(crate) finish: Option<Square>,
    points: Vec<Point>,
}

impl Layout {
    /// `cells` are the floor in play. Everything else becomes wall.
    pub(crate) fn new(level: &Level, cells: &[Point]) -> Self {
        let placed = orient(level, cells);
        let width = placed.iter().map(|at| at.x + 1).max().unwrap_or(0);
        let height = placed.iter().map(|at| at.y + 1).max().unwrap_or(0);
        let size = |stride: usize| (height + 2) * stride + 1;
        let mut stride = width + 1;
        if size(stride) > MAX_NARROW_WORDS * 64 {
            stride = stride.next_multiple_of(64);
        }
        let mut layout = Self {
            stride,
            floor: vec![false; size(stride)],
            goals: Vec::new(),
            boxes: Vec::new(),
            player: 0,
            finish: None,
            points: vec![Point::default(); size(stride)],
        };
        for (&at, place) in cells.iter().zip(placed) {
            layout.add((place.y + 1) * stride + place.x + 1, at, level);
        }
        layout.goals.sort_unstable();
        layout.boxes.sort_unstable();
        layout
    }

    fn add(&mut self, square: Square, at: Point, level: &Level) {
        self.floor[square] = true;
        self.points[square] = at;
        let tile = level.tile(at).unwrap_or(Tile::Wall);
        self.goals.extend(tile.has_storage().then_some(square));
        self.boxes.extend(tile.has_box().then_some(square));
        if tile.has_player() {
            self.player = square;
        }
    }

    pub(crate) fn size(&self) -> usize {
        self.floor.len()
    }

    pub(crate) fn squares(&self) -> impl Iterator<Item = Square> + '_ {
        (0..self.size()).filter(|&square| self.floor[square])
    }

    /// What to add, wrapping, to a square to step each way.
    pub(crate) fn offsets(&self) -> [usize; 4] {
        [usize::MAX, self.stride.wrapping_neg(), 1, self.stride]
    }

    #[inline]
    pub(crate) fn next(&self, square: Square, side: Side) -> Square {
        square.wrapping_add(self.offsets()[side])
    }

    /// The level's cell for a floor square.
    pub(crate) fn point(&self, square: Square) -> Point {
        self.points[square]
    }

    /// The floor square that lies in one of the level's directions from another.
    pub(crate) fn towards(&self, from: Square, direction: Direction) -> Option<Square> {
        let target = self.point(from).step(direction)?;
        let mut around = (0..4).map(|side| self.next(from, side));
        around.find(|&next| self.floor[next] && self.point(next) == target)
    }

    /// The level's direction for a step between neighbouring floor squares.
    pub(crate) fn direction(&self, from: Square, to: Square) -> Option<Direction> {
        let leads_there = |way: &Direction| self.point(from).step(*way) == Some(self.point(to));
        Direction::ALL.into_iter().find(leads_there)
    }
}
