//! A map that has passed validation.

use std::sync::Arc;

use crate::{Direction, Draft, Point, Symmetry, Tile};

/// A valid map: within the size limits, with one player, at least one box and at least as many
/// storage locations as boxes. Cheap to clone.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Level(Arc<Parts>);

#[derive(Debug, PartialEq, Eq)]
struct Parts {
    draft: Draft,
    width: usize,
    player: Point,
    boxes: Vec<Point>,
    storages: Vec<Point>,
}

impl Level {
    pub(crate) fn from_valid(draft: Draft) -> Self {
        let find = |has: fn(Tile) -> bool| -> Vec<Point> {
            let cells = draft.cells().filter(|&(_, tile)| has(tile));
            cells.map(|(at, _)| at).collect()
        };
        Self(Arc::new(Parts {
            width: draft.width(),
            player: find(Tile::has_player)[0],
            boxes: find(Tile::has_box),
            storages: find(Tile::has_storage),
            draft,
        }))
    }

    /// The level's tiles.
    pub fn draft(&self) -> &Draft {
        &self.0.draft
    }

    /// The length of the longest row.
    pub fn width(&self) -> usize {
        self.0.width
    }

    /// The number of rows.
    pub fn height(&self) -> usize {
        self.draft().height()
    }

    /// Where the player starts.
    pub fn player(&self) -> Point {
        self.0.player
    }

    /// Where the boxes start, in reading order.
    pub fn boxes(&self) -> &[Point] {
        &self.0.boxes
    }

    /// The storage locations, in reading order.
    pub fn storages(&self) -> &[Point] {
        &self.0.storages
    }

    /// The tile at the start, or `None` beyond the edge or the end of a short row.
    pub fn tile(&self, at: Point) -> Option<Tile> {
        self.draft().tile(at)
    }

    /// Whether a cell is wall, written or not.
    pub fn is_wall(&self, at: Point) -> bool {
        matches!(self.tile(at), None | Some(Tile::Wall))
    }

    /// Whether a cell is a storage location.
    pub fn is_storage(&self, at: Point) -> bool {
        self.tile(at).is_some_and(Tile::has_storage)
    }

    /// The next cell that way, unless it is wall.
    pub fn neighbour(&self, at: Point, direction: Direction) -> Option<Point> {
        at.step(direction).filter(|&next| !self.is_wall(next))
    }

    /// The cells that walls leave open to the player, whatever the boxes do, in reading order.
    pub fn interior(&self) -> Vec<Point> {
        self.inside().iter().collect()
    }

    /// The interior cells from which even a lone box could never be stored, in reading order.
    pub fn dead_squares(&self) -> Vec<Point> {
        let storable = self.storable();
        let mut cells = self.interior();
        cells.retain(|&at| !storable.contains(at));
        cells
    }

    /// The boxes that walls and other such boxes hold in place for good, in reading order.
    pub fn frozen_boxes(&self) -> Vec<Point> {
        self.frozen().iter().collect()
    }

    /// The same puzzle, turned or mirrored.
    pub fn transformed(&self, symmetry: Symmetry) -> Self {
        Self::from_valid(self.draft().transformed(symmetry))
    }

    pub(crate) fn has_box(&self, at: Point) -> bool {
        self.tile(at).is_some_and(Tile::has_box)
    }
}
