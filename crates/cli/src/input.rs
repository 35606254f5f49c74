//! The levels that a command is given, in any format.

use std::path::{Path, PathBuf};

use anyhow::{Context, bail};
use sokoban_engine::{Code, Level, check_xop};
use sokoban_formats::{Collection, Entry, Format, MAX_COLLECTION_BYTES, ReadError, Written, read};
use sokoban_program::{count, file_name, read_file};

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
        match &self.load()?.collection.entries[..] {
            [entry] => Ok(entry.level()?),
            entries => bail!(
                "{} holds {} levels: choose one with --level N",
                file_name(&self.file),
                entries.len()
            ),
        }
    }
}

impl Chosen {
    /// Each level with its number in the file.
    pub(crate) fn numbered(&self) -> impl Iterator<Item = (usize, &Entry)> {
        (self.first..).zip(&self.collection.entries)
    }

    pub(crate) fn format(&self) -> Option<Format> {
        format_of(&self.collection, &self.file)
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

/// What to call a file's format. Many XSB files have lines such as `Title:` and many SOK files have
/// none, so between these two the name decides if it can.
pub(crate) fn format_of(collection: &Collection, file: &Path) -> Option<Format> {
    const ALIKE: [Format; 2] = [Format::Xsb, Format::Sok];
    let by_content = collection.format()?;
    let extension = file.extension().unwrap_or_default();
    let is_named = |format: &Format| extension.eq_ignore_ascii_case(format.extension());
    let by_name = ALIKE.into_iter().find(is_named);
    Some(
        by_name
            .filter(|_| ALIKE.contains(&by_content))
            .unwrap_or(by_content),
    )
}

/// Reads a file that has at least one good level.
pub(crate) fn parse(bytes: &[u8], file: &Path) -> anyhow::Result<Collection> {
    let name = file_name(file);
    // One XOP map gets the full report of `check`, rather than its first fault alone.
    let xop_errors = || check_xop(bytes).into_level().err();
    let invalid = |errors| anyhow::Error::new(errors).context(format!("{name} is not a valid map"));
    let collection = match read(bytes) {
        Ok(collection) => collection,
        Err(error) => {
            let errors = xop_errors().filter(|errors| {
                let is_foreign = matches!(
                    errors.errors()[0].code,
                    Code::InvalidCharacter | Code::TooLarge
                );
                error == ReadError::NoLevel && !is_foreign
            });
            let unreadable = || anyhow::Error::new(error).context(format!("cannot read {name}"));
            return Err(errors.map_or_else(unreadable, invalid));
        }
    };
    let (first, count) = (&collection.entries[0], collection.entries.len());
    let Err(fault) = first.level() else {
        return Ok(collection);
    };
    if count > 1 {
        if collection.entries.iter().any(|entry| entry.level().is_ok()) {
            return Ok(collection);
        }
        bail!("none of the {count} levels of {name} is valid. Level 1: {fault}");
    }
    let is_bare_map = collection.format() == Some(Format::Xop) && first.line() == 1;
    match xop_errors().filter(|_| is_bare_map) {
        Some(errors) => Err(invalid(errors)),
        None => bail!("{name} is not a valid level: {fault}"),
    }
}
