//! The levels that a command is given, in any format.

use std::path::{Path, PathBuf};

use anyhow::{Context, bail};
use sokoban_engine::{Code, Level, count};
use sokoban_files::{file_name, read_file};
use sokoban_formats::{Collection, Entry, Format, MAX_COLLECTION_BYTES, Written, read, read_one};

use crate::values;

/// A file of levels, and which of them to take.
#[derive(clap::Args)]
pub(crate) struct Levels {
    /// An XOP, XSB, SOK or SLC file, or `-` for standard input
    pub(crate) file: PathBuf,
    /// Take only this level of the file, counting from 1
    #[arg(long, value_name = "N", value_parser = values::positive)]
    level: Option<usize>,
}

/// The levels taken from a file. At least one is good.
pub(crate) struct Chosen {
    pub(crate) collection: Collection,
    /// The number that the first has in the file.
    pub(crate) first: usize,
    levels_in_file: usize,
    file: PathBuf,
}

impl Levels {
    pub(crate) fn new(file: PathBuf, level: Option<usize>) -> Self {
        Self { file, level }
    }

    /// The chosen level, or else all of them.
    pub(crate) fn load(&self) -> anyhow::Result<Chosen> {
        let bytes = read_file(&self.file, MAX_COLLECTION_BYTES)?;
        let mut collection = parse(&bytes, &self.file)?;
        let levels_in_file = collection.entries.len();
        if let Some(number) = self.level {
            let name = file_name(&self.file);
            let entry = collection.entry(number).context(name.clone())?;
            let context = || format!("level {number} of {name} is not valid");
            entry.level().with_context(context)?;
            collection.entries = vec![entry.clone()];
        }
        Ok(Chosen {
            collection,
            first: self.level.unwrap_or(1),
            levels_in_file,
            file: self.file.clone(),
        })
    }

    /// The chosen level, or the only one.
    pub(crate) fn load_one(&self) -> anyhow::Result<Level> {
        self.load()?.only_level()
    }
}

impl Chosen {
    /// The level, if only one was chosen.
    pub(crate) fn only_level(&self) -> anyhow::Result<Level> {
        match &self.collection.entries[..] {
            [entry] => Ok(entry.level()?),
            entries => bail!(
                "{} holds {} levels: choose one with --level N",
                file_name(&self.file),
                entries.len()
            ),
        }
    }

    /// Each level with its number in the file.
    pub(crate) fn numbered(&self) -> impl Iterator<Item = (usize, &Entry)> {
        (self.first..).zip(&self.collection.entries)
    }

    /// What to call the file's format. XSB and SOK are read alike and real files blend them, so
    /// between these two labels the file's name decides if it can.
    pub(crate) fn format(&self) -> Option<Format> {
        let is_blend = |format| matches!(format, Some(Format::Xsb | Format::Sok));
        let (by_content, by_name) = (self.collection.format(), Format::named_by(&self.file));
        if is_blend(by_content) && is_blend(by_name) {
            by_name
        } else {
            by_content
        }
    }

    pub(crate) fn len(&self) -> usize {
        self.collection.entries.len()
    }

    /// The levels in a format, with the changes under the numbers of the file.
    pub(crate) fn write(&self, format: Format) -> Written {
        let mut written = sokoban_formats::write(&self.collection, format);
        for change in &mut written.changes {
            change.number += self.first - 1;
        }
        written
    }

    /// Refuses to replace the file itself with less than it holds.
    pub(crate) fn check_destination(&self, path: &Path, written: &Written) -> anyhow::Result<()> {
        if !self.is_read_from(path) {
            return Ok(());
        }
        let harm = if written.levels < self.levels_in_file {
            format!(
                "keep only {} of its {} levels",
                written.levels, self.levels_in_file
            )
        } else if !written.left_out.is_empty() {
            format!("lose {}", written.left_out.join(", "))
        } else if !written.changes.is_empty() {
            format!("change {}", count(written.changes.len(), "level", "levels"))
        } else {
            return Ok(());
        };
        bail!(
            "writing over {} would {harm}: give --out another name",
            file_name(path)
        )
    }

    fn is_read_from(&self, path: &Path) -> bool {
        // On Linux this leads to the file that standard input was redirected from.
        let is_stdin = self.file.as_os_str() == "-";
        let file = if is_stdin {
            Path::new("/dev/stdin")
        } else {
            &self.file
        };
        let paths = path.canonicalize().ok().zip(file.canonicalize().ok());
        path.is_file() && paths.is_some_and(|(out, file)| out == file)
    }
}

/// Reads a file that has at least one good level.
pub(crate) fn parse(bytes: &[u8], file: &Path) -> anyhow::Result<Collection> {
    let name = file_name(file);
    let is_good = |entry: &Entry| entry.level().is_ok();
    let reading = match read(bytes) {
        Ok(collection) if collection.entries.iter().any(is_good) => return Ok(collection),
        reading => reading,
    };
    // One XOP map gets the full report of `check`, rather than its first fault alone.
    if let Ok(map) = read_one(bytes)
        && map.is_whole_file()
        && let Err(errors) = map.report.into_level()
        && (reading.is_ok() || errors.errors()[0].code != Code::InvalidCharacter)
    {
        return Err(errors).context(format!("{name} is not a valid map"));
    }
    let collection = reading.with_context(|| format!("cannot read {name}"))?;
    let context = match collection.entries.len() {
        1 => format!("{name} is not a valid level"),
        count => format!("none of the {count} levels of {name} is valid. Level 1"),
    };
    collection.entries[0].level().context(context)?;
    Ok(collection)
}
