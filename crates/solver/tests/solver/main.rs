//! The solver, through its public interface.

mod against_brute_force;
mod brute_force;
mod large_maps;
mod limits;
mod random_levels;
mod shortening;
mod verdicts;

use sokoban_engine::{Draft, Level, Tile};

/// A level from XOP rows parted by `/`, where `*` is a stored box and `+` the player on a storage.
fn level(rows: &str) -> Level {
    let tile = |symbol| match symbol {
        '*' => Tile::BoxOnStorage,
        '+' => Tile::PlayerOnStorage,
        other => Tile::from_xop(other),
    };
    let rows = rows.split('/').map(|row| row.chars().map(tile).collect());
    Draft::from_rows(rows.collect()).to_level().unwrap()
}

/// A level of this size, with each cell given by `tile(x, y)`.
fn drawn(width: usize, height: usize, mut tile: impl FnMut(usize, usize) -> Tile) -> Level {
    let rows = (0..height).map(|y| (0..width).map(|x| tile(x, y)).collect());
    Draft::from_rows(rows.collect()).to_level().unwrap()
}
