//! A level as rows of text, as the progress file holds it.

use sokoban_engine::{Draft, Level, Tile};

/// XOP, with `*` and `+` for the box and the player on a storage location, as puzzle keys have it.
pub(crate) fn level_rows(level: &Level) -> Vec<String> {
    let symbol = |tile: &Tile| match tile {
        Tile::BoxOnStorage => '*',
        Tile::PlayerOnStorage => '+',
        other => other.to_xop(),
    };
    let rows = level.draft().rows().iter();
    rows.map(|row| row.iter().map(symbol).collect()).collect()
}

pub(crate) fn level_from_rows(rows: &[impl AsRef<str>]) -> Option<Level> {
    let tile = |symbol| match symbol {
        '*' => Tile::BoxOnStorage,
        '+' => Tile::PlayerOnStorage,
        other => Tile::from_xop(other),
    };
    let rows = rows
        .iter()
        .map(|row| row.as_ref().chars().map(tile).collect());
    Draft::from_rows(rows.collect()).to_level().ok()
}
