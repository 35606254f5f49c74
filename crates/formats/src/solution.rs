//! A file that is given as a solution.

use sokoban_engine::{Level, Lurd, LurdError};

use crate::decode::decode;
use crate::read;

/// Reads LURD text, with or without headings. If `level` is given, the file may also be a
/// collection with a saved solution of that puzzle, which is then fitted to `level`.
pub fn read_solution(file: &[u8], level: Option<&Level>) -> Result<Lurd, LurdError> {
    let text = decode(file);
    text.parse().or_else(|error| {
        let bare = || without_headings(&text).parse::<Lurd>().ok();
        let saved = level.and_then(|level| saved_solution(file, level));
        let found = saved.or_else(|| bare().filter(|moves| moves.moves() > 0));
        found.ok_or(error)
    })
}

/// A game saved with this very board comes before one saved with another copy of the puzzle.
fn saved_solution(file: &[u8], level: &Level) -> Option<Lurd> {
    let key = level.puzzle_key();
    let entries = read(file).ok()?.entries;
    let saved = entries.iter().filter(|entry| entry.has_saved_games());
    let fitted = saved.filter_map(|entry| {
        let copy = entry.level().ok().filter(|copy| copy.puzzle_key() == key)?;
        Some((copy != *level, level.fit(&entry.best_solution()?, &copy)?))
    });
    let first = fitted.min_by_key(|&(is_another_copy, _)| is_another_copy);
    first.map(|(_, moves)| moves)
}

/// Drops comments, `Key: value` lines such as the first that `solve` prints, and `Solution` titles.
fn without_headings(text: &str) -> String {
    let moves = text.lines().map(str::trim).filter_map(|line| {
        let is_title = line.to_ascii_lowercase().contains("solution");
        match line.split_once(':') {
            Some((_, moves)) if is_title && moves.parse::<Lurd>().is_ok() => Some(moves),
            None if !is_title && !line.starts_with(';') => Some(line),
            _ => None,
        }
    });
    moves.collect()
}
