//! Boards in XSB's symbols.

use sokoban_engine::{Draft, Level, MAX_SIDE, Tile};

/// One board as XSB text, valid or not. A character that no format has is written as `?`.
pub fn to_xsb(draft: &Draft) -> String {
    xsb_rows(draft).into_iter().map(|row| row + "\n").collect()
}

/// Rows in XSB, written so that they read back as one board of the same puzzle.
pub(crate) fn xsb_rows(draft: &Draft) -> Vec<String> {
    rows_in(draft, xsb_symbol)
}

pub(crate) fn rows_in(draft: &Draft, symbol: fn(Tile) -> char) -> Vec<String> {
    let rows = draft.rows().iter().enumerate();
    rows.map(|(y, tiles)| {
        let mut row: String = tiles.iter().copied().map(symbol).collect();
        let is_outermost = y == 0 || y + 1 == draft.height();
        let cells = row.trim();
        let is_walled = cells.contains('#') || (cells.starts_with('*') && cells.ends_with('*'));
        // A reader would not take this line for a row. The cell after a row's end counts as wall,
        // so adding that wall keeps the puzzle as it is.
        if row.is_empty() || (is_outermost && !is_walled && row.len() < MAX_SIDE) {
            row.push('#');
        }
        let drawn = row.trim_end().len();
        row.replace_range(drawn.., &"-".repeat(row.len() - drawn));
        row
    })
    .collect()
}

/// A tile's XSB character, or `?` if it has none.
pub fn xsb_symbol(tile: Tile) -> char {
    match tile {
        Tile::Floor => ' ',
        Tile::Wall => '#',
        Tile::Invalid(_) => '?',
        Tile::Box => '$',
        Tile::Storage => '.',
        Tile::Player => '@',
        Tile::BoxOnStorage => '*',
        Tile::PlayerOnStorage => '+',
    }
}

/// A level kept as text, which takes a fraction of the memory of a [`Level`].
#[derive(Clone, Debug)]
pub(crate) struct Packed(Box<str>);

impl Packed {
    pub(crate) fn new(level: &Level) -> Self {
        Self(level.draft().to_text().into())
    }

    pub(crate) fn draft(&self) -> Draft {
        Draft::from_text(&self.0)
    }

    pub(crate) fn level(&self) -> Level {
        self.draft().to_level().expect("it was packed from a level")
    }
}
