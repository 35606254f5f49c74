//! The two text forms that keep a covered storage location, which XOP alone cannot write.

use crate::{Draft, Point, Tile};

/// A draft as XOP text, with what that text hides.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Grid {
    /// XOP, which shows the box or the player on a covered storage location.
    pub text: String,
    /// The storage locations on which a box or the player stands, in reading order.
    pub covered_storages: Vec<Point>,
}

/// A cell that is listed as a covered storage location, and holds no box and no player.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the cell at x {}, y {} holds no `X` or `P` to cover a storage location", .0.x, .0.y)]
pub struct NotCovered(pub Point);

impl Tile {
    /// The XOP character, or `*` for a box and `+` for the player on a storage location.
    /// Puzzle keys and progress files hold these, so they never change.
    pub fn symbol(self) -> char {
        match self {
            Self::BoxOnStorage => '*',
            Self::PlayerOnStorage => '+',
            other => other.to_xop(),
        }
    }

    /// The tile that a [symbol](Tile::symbol) stands for.
    pub fn from_symbol(symbol: char) -> Self {
        match symbol {
            '*' => Self::BoxOnStorage,
            '+' => Self::PlayerOnStorage,
            other => Self::from_xop(other),
        }
    }

    /// Whether a box or the player stands on a storage location here.
    pub fn is_covered_storage(self) -> bool {
        matches!(self, Self::BoxOnStorage | Self::PlayerOnStorage)
    }
}

impl Draft {
    /// A line of [symbols](Tile::symbol) for each row. [`Draft::from_text`] reads it back cell for
    /// cell, unless the draft has [invalid](Tile::Invalid) tiles.
    pub fn to_text(&self) -> String {
        self.written(Tile::symbol)
    }

    /// Reads what [`Draft::to_text`] wrote. Users' files go through `sokoban_formats` instead.
    pub fn from_text(text: &str) -> Self {
        let row = |line: &str| line.chars().map(Tile::from_symbol).collect();
        Self::from_rows(text.lines().map(row).collect())
    }

    /// The form in which the service stores and sends a map.
    pub fn to_grid(&self) -> Grid {
        let covered = self.cells().filter(|(_, tile)| tile.is_covered_storage());
        Grid {
            text: self.written(Tile::to_xop),
            covered_storages: covered.map(|(at, _)| at).collect(),
        }
    }

    /// Reads XOP text, and puts a storage location under the piece on each listed cell.
    pub fn from_grid(text: &str, covered_storages: &[Point]) -> Result<Self, NotCovered> {
        let mut draft = Self::from_xop(text);
        for &at in covered_storages {
            let covered = match draft.tile(at) {
                Some(tile) if tile.has_box() => Tile::BoxOnStorage,
                Some(tile) if tile.has_player() => Tile::PlayerOnStorage,
                _ => return Err(NotCovered(at)),
            };
            draft.replace(at, |_| covered);
        }
        Ok(draft)
    }

    fn written(&self, symbol: fn(Tile) -> char) -> String {
        let rows = self.rows().iter();
        rows.flat_map(|row| row.iter().copied().map(symbol).chain(['\n']))
            .collect()
    }
}
