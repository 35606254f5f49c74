//! Where a set comes from and where it is saved.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, anyhow, ensure};
use serde::{Deserialize, Serialize};
use sokoban_engine::{Draft, decode_xop};
use sokoban_files::{ReadError, file_name, read_file, write_file};
use sokoban_formats::{Collection, Contents, Entry, Format, Limits, MAX_COLLECTION_BYTES, open};

use crate::set::{Set, Source};

/// The file behind a set. It is part of a recovery record, so fields may only be added.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct MapFile {
    /// What the author knows the drawing by; empty for a new one.
    name: String,
    /// Absolute, and `None` until the drawing has a file of its own. Paths need not be UTF-8.
    path: Option<OsString>,
    /// The file's text when it was last read or written.
    on_disk: Option<String>,
    /// In unsaved work of release 0.1.0: the collection that the drawing was copied from.
    collection: Option<OsString>,
    /// The name of the format that the file was read in, unless it is a plain map.
    #[serde(default)]
    format: Option<String>,
}

/// A set to start from.
#[derive(Debug, Default)]
pub(crate) struct Opened {
    pub(crate) set: Set,
    pub(crate) file: MapFile,
    pub(crate) remark: Option<String>,
}

pub(crate) enum SaveError {
    /// The save would lose a file's contents. It holds the question to ask first.
    WouldOverwrite(String),
    Failed(anyhow::Error),
}

impl<E: Into<anyhow::Error>> From<E> for SaveError {
    fn from(error: E) -> Self {
        Self::Failed(error.into())
    }
}

impl Opened {
    pub(crate) fn copy_of(draft: Draft, title: &str) -> Self {
        let mut opened = Self {
            set: Set::plain(draft),
            ..Self::default()
        };
        if !title.is_empty() {
            opened.file.name = format!("copy of {title}");
            opened.set.details_mut().title = title.to_owned();
        }
        opened
    }

    /// Reads a map however faulty it is, or a collection. A missing file is a new map.
    pub(crate) fn read(path: &Path, level: Option<usize>) -> anyhow::Result<Self> {
        let absolute = std::path::absolute(path).context("the file needs a name")?;
        let mut opened = Self::default();
        opened.file.name = short_name(path);
        opened.file.path = Some(absolute.clone().into());
        let bytes = match read_file(&absolute, MAX_COLLECTION_BYTES) {
            Err(ReadError::Missing { .. }) if level.is_none() => return Ok(opened),
            bytes => bytes?,
        };
        let cannot_open = || format!("cannot open {}", file_name(path));
        opened.file.on_disk = Some(decode_xop(&bytes));
        let number = level.unwrap_or(1);
        match open(&bytes, Limits::default()).with_context(cannot_open)? {
            Contents::One(one) if one.is_whole_file() => {
                ensure!(
                    number == 1,
                    "{} is a single map: name no level",
                    file_name(path)
                );
                opened.set = Set::plain(one.draft);
            }
            contents => {
                let source = match contents {
                    Contents::Several(collection) => Source::new(bytes, collection),
                    Contents::One(_) => Source::read(bytes).with_context(cannot_open)?,
                };
                source.collection.entry(number)?;
                opened.file.format = Some(own_format(&source.collection, path).to_string());
                opened.set = Set::of(source);
                opened.set.current = number - 1;
            }
        }
        Ok(opened)
    }
}

/// XSB and SOK are read alike. Such a file is SOK if its name, its content or a saved game says so.
fn own_format(collection: &Collection, path: &Path) -> Format {
    let has_games = || collection.entries.iter().any(Entry::has_saved_games);
    match collection.format().unwrap_or(Format::Xsb) {
        Format::Xsb if Format::named_by(path) == Some(Format::Sok) || has_games() => Format::Sok,
        format => format,
    }
}

impl MapFile {
    pub(crate) fn name(&self) -> &str {
        match &*self.name {
            "" => "new map",
            name => name,
        }
    }

    pub(crate) fn path(&self) -> Option<&Path> {
        self.path.as_ref().map(Path::new)
    }

    pub(crate) fn is_unnamed(&self) -> bool {
        self.name.is_empty()
    }

    /// Whether work on `other` was begun on this file.
    pub(crate) fn is_same(&self, other: &Self) -> bool {
        (&self.name, &self.path) == (&other.name, &other.path)
            || (self.path.is_some() && self.path == other.collection)
    }

    pub(crate) fn is_own(&self, path: &Path) -> bool {
        self.path()
            .is_some_and(|own| std::path::absolute(path).is_ok_and(|path| path == own))
    }

    /// The format that the file was read in, or else the one that its name says.
    pub(crate) fn format(&self) -> Format {
        let read_in = self.format.as_ref().and_then(|name| name.parse().ok());
        let named = || Format::named_by(self.path()?);
        read_in.or_else(named).unwrap_or(Format::Xop)
    }

    /// The format of a save to `path`.
    pub(crate) fn format_at(&self, path: &Path) -> Format {
        match self.is_own(path) {
            true => self.format(),
            false => Format::named_by(path).unwrap_or(Format::Xop),
        }
    }

    /// Whether `path` is its own file, and as it was last read or written.
    pub(crate) fn is_intact_at(&self, path: &Path) -> bool {
        let found = || read_file(path, MAX_COLLECTION_BYTES).ok();
        self.is_own(path)
            && path.is_file()
            && found().is_some_and(|bytes| self.on_disk == Some(decode_xop(&bytes)))
    }

    /// Writes `text` in one step, and makes `path` its file. One level never replaces another
    /// file's collection.
    pub(crate) fn save(
        &mut self,
        text: String,
        levels: usize,
        path: &Path,
        overwrite: bool,
    ) -> Result<(), SaveError> {
        let name = short_name(path);
        let path = std::path::absolute(path)?;
        // Reading a pipe or a device could wait for ever.
        if path.is_file() {
            let found = read_file(&path, MAX_COLLECTION_BYTES)?;
            let is_own = self.path() == Some(&path);
            let is_source = self.collection.as_ref().is_some_and(|source| {
                fs::canonicalize(source).ok() == fs::canonicalize(&path).ok()
            });
            let is_expected = is_own && self.on_disk == Some(decode_xop(&found));
            let holds_several =
                || matches!(open(&found, Limits::default()), Ok(Contents::Several(_)));
            if is_source || (levels == 1 && !is_expected && holds_several()) {
                Err(anyhow!("{name} is a collection: choose another name"))?;
            }
            if !is_expected && !overwrite {
                let state = match is_own {
                    true => "has changed on disk",
                    false => "already exists",
                };
                let question = format!("{name} {state}. Overwrite it?");
                return Err(SaveError::WouldOverwrite(question));
            }
        } else if path.exists() {
            Err(anyhow!("{name} is a folder or a device, not a file"))?;
        }
        write_file(&path, &text)?;
        if !self.is_own(&path) {
            self.format = None;
        }
        (self.name, self.path, self.on_disk) = (name, Some(path.into()), Some(text));
        Ok(())
    }
}

/// A path as it is typed into a form, where no shell expands `~`.
pub(crate) fn typed_path(text: &str) -> PathBuf {
    match (text.strip_prefix("~/"), std::env::home_dir()) {
        (Some(rest), Some(home)) => home.join(rest),
        _ => text.into(),
    }
}

fn short_name(path: &Path) -> String {
    file_name(path.file_name().map_or(path, Path::new))
}
