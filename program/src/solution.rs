//! A solution given on the command line.

use std::ffi::OsStr;
use std::path::Path;

use anyhow::{Context, bail};
use sokoban_engine::{Lurd, decode_xop};

use crate::{file_name, read_file};

/// Room for the longest solution in UTF-16, with line breaks.
const MAX_SOLUTION_BYTES: usize = 32 << 20;

/// Reads an argument that is a file of LURD text, `-`, or the text itself. `map` is the command's
/// other input.
pub fn load_solution(argument: &OsStr, map: &Path) -> anyhow::Result<Lurd> {
    let path = Path::new(argument);
    if argument == "-" && map == path {
        bail!("the map and the solution cannot both be standard input: name a file for one");
    }
    let text = argument.to_string_lossy();
    // No LURD text has a dot or a slash, so a missing file is reported as one.
    if argument == "-" || path.is_file() || text.contains(['.', '/']) {
        let text = decode_xop(&read_file(path, MAX_SOLUTION_BYTES)?);
        let context = || format!("{} is not a LURD solution", file_name(path));
        text.parse().with_context(context)
    } else {
        text.parse()
            .context("the solution is neither a file nor LURD text")
    }
}
