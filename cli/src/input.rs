//! The levels and solutions that a command is given.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use anyhow::{Context, bail};
use sokoban_engine::{Level, Lurd, decode_xop};
use sokoban_program::{file_name, load_map, read_file};

use crate::output::count;
use crate::values;

/// Room for the longest solution in UTF-16, with line breaks.
const MAX_SOLUTION_BYTES: usize = 32 << 20;

/// A file of levels, and which of them to take.
#[derive(clap::Args)]
pub(crate) struct Levels {
    /// The file, or `-` for standard input
    pub(crate) file: PathBuf,
    /// Take only this level of the file, counting from 1
    #[arg(long, value_name = "N", value_parser = values::positive)]
    level: Option<usize>,
}

/// A level and its place in its file.
pub(crate) struct Entry {
    pub(crate) number: usize,
    pub(crate) title: Option<String>,
    pub(crate) level: Level,
}

impl Levels {
    /// The chosen level, or else all of them.
    pub(crate) fn load(&self) -> anyhow::Result<Vec<Entry>> {
        let mut entries = vec![Entry {
            number: 1,
            title: None,
            level: load_map(&self.file)?,
        }];
        if let Some(number) = self.level {
            let held = count(entries.len(), "level", "levels");
            entries.retain(|entry| entry.number == number);
            if entries.is_empty() {
                bail!(
                    "there is no level {number}: {} holds {held}",
                    file_name(&self.file)
                );
            }
        }
        Ok(entries)
    }

    /// The chosen level, or the only one.
    pub(crate) fn load_one(&self) -> anyhow::Result<Entry> {
        match <[Entry; 1]>::try_from(self.load()?) {
            Ok([entry]) => Ok(entry),
            Err(entries) => bail!(
                "{} holds {} levels: choose one with --level N",
                file_name(&self.file),
                entries.len()
            ),
        }
    }
}

/// Reads an argument that is a file of LURD text, `-`, or the text itself. `map` is the command's
/// other input.
pub(crate) fn load_solution(argument: &OsStr, map: &Path) -> anyhow::Result<Lurd> {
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
