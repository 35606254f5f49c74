//! The steps of a climb: the smallest changes to a map.

use std::collections::BTreeSet;
use std::fmt;

use fastrand::Rng;
use sokoban_engine::{Direction, Level, Point, Tile};

use crate::layout::{Layout, below};

/// A one-step change to a map. It prints as a phrase: `add a wall at line 2, column 3`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Change {
    AddWall(Point),
    RemoveWall(Point),
    /// `piece` is [`Tile::Box`], [`Tile::Storage`] or [`Tile::Player`].
    Move {
        piece: Tile,
        from: Point,
        to: Point,
    },
    AddBox {
        at: Point,
        storage: Point,
    },
}

impl Change {
    /// The changes to `level` that touch only cells for which `is_free` is true, each with the
    /// level that it makes. Of a kind that has more than `most` it takes a sample, and the kinds
    /// come mixed. Both are the same on every call.
    ///
    /// With `may_cover`, a box or the player may come to start on a storage location.
    pub fn around(
        level: &Level,
        may_cover: bool,
        is_free: impl Fn(Point) -> bool,
        most: usize,
    ) -> impl Iterator<Item = (Self, Level)> {
        let layout = Layout::of(level, may_cover);
        let interior = level.interior();
        let cells = |accepts: &dyn Fn(Point) -> bool| -> Vec<Point> {
            let cells = interior.iter().copied();
            cells.filter(|&at| is_free(at) && accepts(at)).collect()
        };
        let places = |tile| cells(&|at| layout.suits(tile, at));
        let beside = |&at: &Point| Direction::ALL.map(|way| at.step(way));
        let walls = interior.iter().flat_map(beside).flatten();
        let walls = walls.filter(|&at| level.tile(at) == Some(Tile::Wall) && is_free(at));
        let walls = Vec::from_iter(walls.collect::<BTreeSet<_>>());

        let rng = &mut Rng::with_seed(0);
        let mut changes = Vec::new();
        let floor = places(Tile::Wall);
        changes.extend(sample(floor.len(), most, rng).map(|n| Self::AddWall(floor[n])));
        changes.extend(sample(walls.len(), most, rng).map(|n| Self::RemoveWall(walls[n])));
        for piece in [Tile::Box, Tile::Storage, Tile::Player] {
            let starts = cells(&|at| layout.holds(at, piece));
            let moves = pairs(&starts, &places(piece), most, rng).into_iter();
            changes.extend(moves.map(|(from, to)| Self::Move { piece, from, to }));
        }
        let added = pairs(&places(Tile::Box), &places(Tile::Storage), most, rng).into_iter();
        let added = added.filter(|(at, storage)| may_cover || at != storage);
        changes.extend(added.map(|(at, storage)| Self::AddBox { at, storage }));
        changes.sort_by_cached_key(|_| rng.u32(..));

        changes.into_iter().filter_map(move |change| {
            let mut changed = layout.clone();
            changed.apply(change);
            Some((change, changed.level()?))
        })
    }

    /// Whether it alters this cell.
    pub fn touches(self, cell: Point) -> bool {
        match self {
            Self::AddWall(at) | Self::RemoveWall(at) => at == cell,
            Self::Move { from, to, .. } => from == cell || to == cell,
            Self::AddBox { at, storage } => at == cell || storage == cell,
        }
    }
}

/// The numbers below `count`, or at most `most` random ones of them.
fn sample(count: usize, most: usize, rng: &mut Rng) -> impl Iterator<Item = usize> + use<> {
    let numbers: BTreeSet<_> = if count <= most {
        (0..count).collect()
    } else {
        (0..most).map(|_| below(count, rng)).collect()
    };
    numbers.into_iter()
}

fn pairs(firsts: &[Point], seconds: &[Point], most: usize, rng: &mut Rng) -> Vec<(Point, Point)> {
    let pair = |n: usize| (firsts[n / seconds.len()], seconds[n % seconds.len()]);
    let numbers = sample(firsts.len() * seconds.len(), most, rng);
    numbers.map(pair).collect()
}

impl fmt::Display for Change {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::AddWall(at) => write!(f, "add a wall at {at}"),
            Self::RemoveWall(at) => write!(f, "remove the wall at {at}"),
            Self::Move { piece, from, to } => {
                let piece = match piece {
                    Tile::Box => "box",
                    Tile::Storage => "storage location",
                    _ => "player",
                };
                write!(f, "move the {piece} from {from} to {to}")
            }
            Self::AddBox { at, storage } => {
                write!(f, "add a box at {at} and a storage location at {storage}")
            }
        }
    }
}
