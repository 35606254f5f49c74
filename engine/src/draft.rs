//! A map that has not been checked.

use crate::{Point, Symmetry, Tile};

/// Rows of tiles, perhaps ragged, perhaps not a valid map. Beyond the end of a row is wall.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Draft {
    rows: Vec<Vec<Tile>>,
}

impl Draft {
    /// A draft of these rows, top first.
    pub fn from_rows(rows: Vec<Vec<Tile>>) -> Self {
        Self { rows }
    }

    /// The rows, top first.
    pub fn rows(&self) -> &[Vec<Tile>] {
        &self.rows
    }

    /// The rows, to be edited and given back to [`Draft::from_rows`].
    pub fn into_rows(self) -> Vec<Vec<Tile>> {
        self.rows
    }

    /// The length of the longest row.
    pub fn width(&self) -> usize {
        self.rows.iter().map(Vec::len).max().unwrap_or(0)
    }

    /// The number of rows.
    pub fn height(&self) -> usize {
        self.rows.len()
    }

    /// The tile at a cell, or `None` beyond the edge or the end of a short row.
    pub fn tile(&self, at: Point) -> Option<Tile> {
        self.rows.get(at.y)?.get(at.x).copied()
    }

    /// Every cell, in reading order.
    pub fn cells(&self) -> impl Iterator<Item = (Point, Tile)> + '_ {
        self.rows.iter().enumerate().flat_map(|(y, row)| {
            let cells = row.iter().enumerate();
            cells.map(move |(x, &tile)| (Point::new(x, y), tile))
        })
    }

    /// The draft turned or mirrored. The unwritten wall beyond a short row is written out
    /// wherever it lands before a cell, so the puzzle stays the same.
    pub fn transformed(&self, symmetry: Symmetry) -> Self {
        let (width, height) = (self.width(), self.height());
        let mut rows = vec![Vec::new(); symmetry.size(width, height).1];
        for (from, tile) in self.cells() {
            let to = symmetry.point(from, width, height);
            let row = &mut rows[to.y];
            if row.len() <= to.x {
                row.resize(to.x + 1, Tile::Wall);
            }
            row[to.x] = tile;
        }
        Self { rows }
    }

    /// Overwrites a cell that exists.
    pub(crate) fn replace(&mut self, at: Point, change: impl FnOnce(Tile) -> Tile) {
        let tile = &mut self.rows[at.y][at.x];
        *tile = change(*tile);
    }
}
