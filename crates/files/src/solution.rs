//! The solution given on the command line.

use std::ffi::OsStr;
use std::path::Path;

use anyhow::{Context, bail};
use sokoban_engine::{Level, Lurd, LurdError};
use sokoban_formats::{MAX_COLLECTION_BYTES, read_marked_solutions, read_solutions};

use crate::{file_name, read_file};

/// Reads an argument that is a file of LURD text, `-`, or the text itself. `map` is the command's
/// other input.
pub fn load_solution(argument: &OsStr, map: &Path) -> anyhow::Result<Lurd> {
    check_inputs(argument, map)?;
    Ok(load(argument, |file| read_solutions(file, None))?.swap_remove(0))
}

/// As [`load_solution`], but the file may also be a collection with a saved solution of the level
/// that `load_level` reads from `map`.
pub fn load_with_solution(
    argument: &OsStr,
    map: &Path,
    load_level: impl FnOnce() -> anyhow::Result<Level>,
) -> anyhow::Result<(Level, Lurd)> {
    let (level, mut solutions) = load_with_solutions(argument, map, load_level)?;
    Ok((level, solutions.swap_remove(0)))
}

/// As [`load_with_solution`], followed by the saved solution with the fewest moves if that is
/// another.
pub fn load_with_solutions(
    argument: &OsStr,
    map: &Path,
    load_level: impl FnOnce() -> anyhow::Result<Level>,
) -> anyhow::Result<(Level, Vec<Lurd>)> {
    check_inputs(argument, map)?;
    let level = load_level()?;
    let solutions = load(argument, |file| read_solutions(file, Some(&level)))?;
    Ok((level, solutions))
}

/// As [`load_with_solutions`], each with whether its title in the file marks it as assisted.
pub fn load_marked_solutions(argument: &OsStr, level: &Level) -> anyhow::Result<Vec<(Lurd, bool)>> {
    load(argument, |file| read_marked_solutions(file, level))
}

fn check_inputs(solution: &OsStr, map: &Path) -> anyhow::Result<()> {
    if solution == "-" && map.as_os_str() == "-" {
        bail!("the map and the solution cannot both be standard input: name a file for one");
    }
    Ok(())
}

fn load<T>(
    argument: &OsStr,
    read: impl FnOnce(&[u8]) -> Result<T, LurdError>,
) -> anyhow::Result<T> {
    let (path, text) = (Path::new(argument), argument.to_string_lossy());
    // No LURD text has a dot or a slash, so a missing file is reported as one.
    if !(argument == "-" || path.is_file() || text.contains(['.', '/'])) {
        // Unlike a file, the text itself has no headings.
        let plain = text.parse::<Lurd>().and_then(|_| read(text.as_bytes()));
        return plain.context("the solution is neither a file nor LURD text");
    }
    let bytes = read_file(path, MAX_COLLECTION_BYTES)?;
    let context = || format!("{} is not a LURD solution of this level", file_name(path));
    read(&bytes).with_context(context)
}
