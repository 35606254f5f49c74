//! A file's levels as puzzles.

use std::path::Path;

use anyhow::Context;
use sokoban_files::{file_name, read_file};
use sokoban_formats::{BadLevel, Collection, Entry, MAX_COLLECTION_BYTES};

use crate::{Credit, Puzzle, Source};

/// A file of levels in any format.
#[derive(Debug)]
pub struct LevelFile {
    /// The collection's title, or else the file's name.
    pub title: String,
    /// What the file holds.
    pub collection: Collection,
    source: Source,
}

impl LevelFile {
    /// Reads a file, or standard input for `-`.
    pub fn read(path: &Path) -> anyhow::Result<Self> {
        let collection = sokoban_formats::read(&read_file(path, MAX_COLLECTION_BYTES)?)
            .with_context(|| format!("cannot read {}", file_name(path)))?;
        Ok(Self {
            title: collection.title.clone().unwrap_or_else(|| title_of(path)),
            collection,
            source: Source::file(path),
        })
    }

    /// The file's level with this number, from 1. One without a name is named after the file.
    pub fn puzzle(&self, number: usize, entry: &Entry) -> Result<Puzzle, BadLevel> {
        let is_name = |title: &&str| title.parse::<usize>().is_err();
        let title = match (entry.title().filter(is_name), self.collection.entries.len()) {
            (Some(title), _) => title.to_owned(),
            (None, 1) => self.title.clone(),
            (None, _) => format!(
                "{} {}",
                self.title,
                entry.title().unwrap_or(&number.to_string())
            ),
        };
        let mut puzzle = Puzzle::new(&title, entry.level()?, self.source.clone());
        puzzle.credit = Credit::designer(entry.author().or(self.collection.author.as_deref()));
        Ok(puzzle)
    }
}

/// The title of a file that holds none: its name.
pub fn title_of(path: &Path) -> String {
    file_name(path.file_name().map_or(path, AsRef::as_ref))
}
