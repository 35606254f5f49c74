//! The solution given on the command line.

use std::ffi::OsStr;
use std::path::Path;

use anyhow::{Context, bail};
use sokoban_engine::{Level, Lurd};
use sokoban_formats::{MAX_COLLECTION_BYTES, read_solution};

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
    let context = || format!("{} is not a LURD solution of this level", file_name(path));
    read_solution(&bytes, level).with_context(context)
}
