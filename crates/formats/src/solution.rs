//! A file that is given as a solution.

use sokoban_engine::{Level, Lurd, LurdError};

use crate::decode::decode;
use crate::{Entry, is_assisted, read};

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
        let saved = level.and_then(|level| saved_solutions(&read(file).ok()?.entries, level));
        let found = saved.or_else(|| Some(vec![bare().filter(|moves| moves.moves() > 0)?]));
        found.ok_or(error)
    })
}

/// As [`read_solutions`], each with whether it is [assisted](is_assisted). If the file has both
/// kinds, it gives the best of each, the unassisted first.
pub fn read_marked_solutions(file: &[u8], level: &Level) -> Result<Vec<(Lurd, bool)>, LurdError> {
    let best = read_solutions(file, Some(level))?;
    let has_marks = is_assisted(Some(&decode(file)));
    let mut marked = Vec::new();
    if has_marks && let Ok(collection) = read(file) {
        for assisted in [false, true] {
            let mut entries = collection.entries.clone();
            for entry in &mut entries {
                entry
                    .games
                    .retain(|game| is_assisted(game.title.as_deref()) == assisted);
            }
            let wins = saved_solutions(&entries, level).unwrap_or_default();
            marked.extend(wins.into_iter().map(|win| (win, assisted)));
        }
    }
    if marked.is_empty() {
        marked.extend(best.into_iter().map(|win| (win, has_marks)));
    }
    Ok(marked)
}

/// Games saved with this very board come before those saved with another copy of the puzzle.
fn saved_solutions(entries: &[Entry], level: &Level) -> Option<Vec<Lurd>> {
    let key = level.puzzle_key();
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
