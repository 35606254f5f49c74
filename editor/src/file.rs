//! Where a drawing comes from and where it is saved.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, anyhow, bail, ensure};
use serde::{Deserialize, Serialize};
use sokoban_engine::{Draft, decode_xop};
use sokoban_formats::{Collection, Contents, Entry, Format, Limits, MAX_COLLECTION_BYTES, open};
use sokoban_program::{ReadError, count, file_name, read_file, write_file};

use crate::upload::Details;

/// The file behind a drawing. It is part of a recovery record, so fields may only be added.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct MapFile {
    /// What the author knows the drawing by; empty for a new one.
    name: String,
    /// Absolute, and `None` until the drawing has a file of its own. Paths need not be UTF-8.
    path: Option<OsString>,
    /// The file's text when it was last read or written.
    on_disk: Option<String>,
    /// The collection that the drawing was taken from.
    collection: Option<OsString>,
}

/// A drawing to start from.
#[derive(Debug, Default)]
pub(crate) struct Opened {
    pub(crate) draft: Draft,
    pub(crate) file: MapFile,
    pub(crate) details: Details,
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
            draft,
            ..Self::default()
        };
        if !title.is_empty() {
            opened.file.name = format!("copy of {title}");
            opened.details.title = title.to_owned();
        }
        opened
    }

    /// Reads a map however faulty it is, or a level of a collection. A missing file is a new map.
    pub(crate) fn read(path: &Path, level: Option<usize>) -> anyhow::Result<Self> {
        let absolute = std::path::absolute(path).context("the file needs a name")?;
        let mut opened = Self::default();
        opened.file.name = short_name(path);
        opened.file.path = Some(absolute.clone().into());
        let bytes = match read_file(&absolute, MAX_COLLECTION_BYTES) {
            Err(ReadError::Missing { .. }) if level.is_none() => return Ok(opened),
            bytes => bytes?,
        };
        let cannot_open = |what: &str| format!("cannot open {what}{}", file_name(path));
        let contents = open(&bytes, Limits::default()).with_context(|| cannot_open(""))?;
        let number = level.unwrap_or(1);
        let (is_whole_file, levels, title, author) = match contents {
            Contents::One(one) => {
                let name = file_name(path);
                ensure!(number == 1, "{name} is a single map: name no level");
                let is_whole_file = one.is_whole_file();
                opened.draft = one.draft;
                (is_whole_file, 1, one.title, one.author)
            }
            Contents::Several(collection) => {
                let entry = collection.entry(number)?;
                let fault = || cannot_open(&format!("level {number} of "));
                opened.draft = entry.draft().with_context(fault)?;
                let [title, author] =
                    [entry.title(), entry.author()].map(|name| name.map(str::to_owned));
                (false, collection.entries.len(), title, author)
            }
        };
        opened.details.title = title.unwrap_or_default();
        opened.details.designer = author.unwrap_or_default();
        let text = decode_xop(&bytes);
        // The file is edited in place only if saving it would lose none of its contents.
        if is_whole_file
            || encode(&opened.draft, &opened.details, path).is_ok_and(|ours| ours == text)
        {
            opened.file.on_disk = Some(text);
        } else {
            let levels = count(levels, "level", "levels");
            opened.remark = Some(format!(
                "A copy of level {number}, to be saved under a new name. \
                 The file has {levels}; Ctrl-O opens another."
            ));
            opened.file.name += &format!(", level {number}");
            opened.file.collection = opened.file.path.take();
        }
        Ok(opened)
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

    /// Whether two drawings started from the same place.
    pub(crate) fn is_same(&self, other: &Self) -> bool {
        (&self.name, &self.path, &self.collection) == (&other.name, &other.path, &other.collection)
    }

    /// Writes the drawing in one step, and makes `path` its file.
    pub(crate) fn save(
        &mut self,
        draft: &Draft,
        details: &Details,
        path: &Path,
        overwrite: bool,
    ) -> Result<(), SaveError> {
        let text = encode(draft, details, path)?;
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
            if is_source || (!is_expected && holds_several()) {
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

/// The drawing in the format that the file's extension names, with its title and designer, or else
/// in XOP, which has no place for them.
fn encode(draft: &Draft, details: &Details, path: &Path) -> anyhow::Result<String> {
    let Some(format) = Format::named_by(path) else {
        if let Some((at, tile)) = draft.cells().find(|(_, tile)| tile.is_covered_storage()) {
            let piece = if tile.has_box() { "box" } else { "player" };
            bail!(
                "XOP cannot write the {piece} on a storage location at {at}: repaint that cell, \
                 or save under a name that ends in .xsb"
            );
        }
        return Ok(draft.to_grid().text);
    };
    let Ok(level) = draft.to_level() else {
        bail!("only a valid map can be written as {format}: mend it, or use a name like map.txt");
    };
    let entry = Entry::new(&level).with_title(&details.title);
    let collection = Collection::new(vec![entry.with_author(&details.designer)]);
    let written = sokoban_formats::write(&collection, format);
    if let Some(change) = written.changes.iter().find(|change| change.skipped) {
        bail!("{}", change.reason);
    }
    Ok(written.text)
}
