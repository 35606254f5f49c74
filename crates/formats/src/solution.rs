//! A file that is given as a solution.

use sokoban_engine::{Level, Lurd, LurdError};

use crate::decode::decode;
use crate::read;

/// Reads LURD text, with or without headings. If `level` is given, the file may also be a
/// collection with a saved solution of that puzzle, which is then fitted to `level`.
pub fn read_solution(file: &[u8], level: Option<&Level>) -> Result<Lurd, LurdError> {
    Ok(read_solutions(file, level)?.swap_remove(0))
}

/// What [`read_solution`] gives, then the saved solution with the fewest moves if that is another.
pub fn read_solutions(file: &[u8], level: Option<&Level>) -> Result<Vec<Lurd>, LurdError> {
    let text = decode(file);
    text.parse().map(|moves| vec![moves]).or_else(|error| {
        let bare = || without_headings(&text).parse::<Lurd>().ok();
        let saved = level.and_then(|level| saved_solutions(file, level));
        let found = saved.or_else(|| Some(vec![bare().filter(|moves| moves.moves() > 0)?]));
        found.ok_or(error)
    })
}

/// Games saved with this very board come before those saved with another copy of the puzzle.
fn saved_solutions(file: &[u8], level: &Level) -> Option<Vec<Lurd>> {
    let key = level.puzzle_key();
    let entries = read(file).ok()?.entries;
    let saved = entries.iter().filter(|entry| entry.has_saved_games());
    let fitted = saved.filter_map(|entry| {
        let copy = entry.level().ok().filter(|copy| copy.puzzle_key() == key)?;
        let bests = entry.best_solutions().into_iter();
        let bests: Vec<_> = bests.filter_map(|win| level.fit(&win, &copy)).collect();
        (!bests.is_empty()).then_some((copy != *level, bests))
    });
    let first = fitted.min_by_key(|&(is_another_copy, _)| is_another_copy);
    first.map(|(_, bests)| bests)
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
