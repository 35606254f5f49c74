//! The solution given on the command line.

use std::ffi::OsStr;
use std::path::Path;

use anyhow::{Context, bail};
use sokoban_engine::{Level, Lurd, decode_xop};
use sokoban_formats::{Entry, MAX_COLLECTION_BYTES};

use crate::{file_name, read_file};

/// Reads an argument that is a file of LURD text, `-`, or the text itself. `map` is the command's
/// other input.
pub fn load_solution(argument: &OsStr, map: &Path) -> anyhow::Result<Lurd> {
    check_inputs(argument, map)?;
    load(argument, None)
}

/// As [`load_solution`], but the file may also be a collection with a saved solution of the level
/// that `load_level` reads from `map`.
pub fn load_with_solution(
    argument: &OsStr,
    map: &Path,
    load_level: impl FnOnce() -> anyhow::Result<Level>,
) -> anyhow::Result<(Level, Lurd)> {
    check_inputs(argument, map)?;
    let level = load_level()?;
    let solution = load(argument, Some(&level))?;
    Ok((level, solution))
}

fn check_inputs(solution: &OsStr, map: &Path) -> anyhow::Result<()> {
    if solution == "-" && map.as_os_str() == "-" {
        bail!("the map and the solution cannot both be standard input: name a file for one");
    }
    Ok(())
}

fn load(argument: &OsStr, level: Option<&Level>) -> anyhow::Result<Lurd> {
    let (path, text) = (Path::new(argument), argument.to_string_lossy());
    // No LURD text has a dot or a slash, so a missing file is reported as one.
    if !(argument == "-" || path.is_file() || text.contains(['.', '/'])) {
        return text
            .parse()
            .context("the solution is neither a file nor LURD text");
    }
    let bytes = read_file(path, MAX_COLLECTION_BYTES)?;
    let text = decode_xop(&bytes);
    let error = match text.parse() {
        Ok(moves) => return Ok(moves),
        Err(error) => error,
    };
    let found = level
        .and_then(|level| saved_solution(&bytes, level))
        .or_else(|| {
            without_headings(&text)
                .parse()
                .ok()
                .filter(|moves: &Lurd| moves.moves() > 0)
        });
    let context = || format!("{} is not a LURD solution of this level", file_name(path));
    found.ok_or(error).with_context(context)
}

fn saved_solution(file: &[u8], level: &Level) -> Option<Lurd> {
    let collection = sokoban_formats::read(file).ok()?;
    let saved = collection
        .entries
        .iter()
        .filter(|entry| entry.has_saved_games());
    let is_same = |entry: &&Entry| entry.level().is_ok_and(|other| other == *level);
    saved.filter(is_same).find_map(Entry::best_solution)
}

/// Drops comments, `Key: value` lines such as the first that `solve` prints, and `Solution` titles.
fn without_headings(text: &str) -> String {
    let lines = text.split(['\r', '\n']).map(str::trim);
    let moves = lines.filter_map(|line| {
        let is_title = line.to_ascii_lowercase().contains("solution");
        match line.split_once(':') {
            Some((_, moves)) if is_title && moves.parse::<Lurd>().is_ok() => Some(moves),
            None if !is_title && !line.starts_with(';') => Some(line),
            _ => None,
        }
    });
    moves.collect()
}
