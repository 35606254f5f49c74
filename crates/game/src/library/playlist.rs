//! Puzzles in order, and a place among them.

use std::path::Path;
use std::sync::{Arc, OnceLock};

use anyhow::{Context, anyhow};
use sokoban_engine::Level;
use sokoban_formats::MAX_COLLECTION_BYTES;
use sokoban_program::{file_name, read_file};

use super::{Credit, Puzzle, Source, title_of};

type Make = Box<dyn Fn(usize) -> anyhow::Result<Puzzle> + Send + Sync>;

/// Levels in order. Each is built when first needed, so a huge collection opens at once.
pub(crate) struct Playlist {
    pub(crate) title: String,
    pub(crate) credit: Credit,
    make: Make,
    made: Vec<OnceLock<Result<Box<Puzzle>, String>>>,
}

impl Playlist {
    fn new(title: &str, credit: Credit, count: usize, make: Make) -> Arc<Self> {
        Arc::new(Self {
            title: title.to_owned(),
            credit,
            make,
            made: (0..count).map(|_| OnceLock::new()).collect(),
        })
    }

    pub(crate) fn of(title: &str, puzzles: Vec<Puzzle>) -> Arc<Self> {
        let count = puzzles.len();
        let make = move |index: usize| Ok(puzzles[index].clone());
        Self::new(title, Credit::default(), count, Box::new(make))
    }

    pub(crate) fn starter() -> Arc<Self> {
        let make = |index: usize| {
            let map = &sokoban_starter::MAPS[index];
            let mut puzzle = Puzzle::new(map.title, Level::from_xop(map.grid)?, Source::Starter);
            puzzle.about = map.description.to_owned();
            Ok(puzzle)
        };
        Self::new(
            "Starter maps",
            Credit::default(),
            sokoban_starter::MAPS.len(),
            Box::new(make),
        )
    }

    /// The levels of a file in any format.
    pub(crate) fn load(path: &Path) -> anyhow::Result<Arc<Self>> {
        let collection = sokoban_formats::read(&read_file(path, MAX_COLLECTION_BYTES)?)
            .with_context(|| format!("cannot read {}", file_name(path)))?;
        let title = collection.title.clone().unwrap_or_else(|| title_of(path));
        let source = Source::file(path);
        let credit = Credit::designer(collection.author.as_deref());
        let (count, set) = (collection.entries.len(), title.clone());
        let make = move |index: usize| {
            let entry = &collection.entries[index];
            let is_name = |title: &&str| title.parse::<usize>().is_err();
            let title = match (entry.title().filter(is_name), count) {
                (Some(title), _) => title.to_owned(),
                (None, 1) => set.clone(),
                (None, _) => format!(
                    "{set} {}",
                    entry.title().unwrap_or(&(index + 1).to_string())
                ),
            };
            let mut puzzle = Puzzle::new(&title, entry.level()?, source.clone());
            puzzle.credit = Credit::designer(entry.author().or(collection.author.as_deref()));
            Ok(puzzle.with_solution(entry.best_solution()))
        };
        Ok(Self::new(&title, credit, count, Box::new(make)))
    }

    pub(crate) fn len(&self) -> usize {
        self.made.len()
    }

    /// The level at an index from 0, or why it cannot be played.
    pub(crate) fn get(&self, index: usize) -> anyhow::Result<&Puzzle> {
        let (number, count) = (index.saturating_add(1), self.len());
        let slot = self.made.get(index).with_context(|| {
            format!(
                "there is no level {number}: {} has levels 1 to {count}",
                self.title
            )
        })?;
        let make = || {
            (self.make)(index)
                .map(Box::new)
                .map_err(|error| format!("{error:#}"))
        };
        match slot.get_or_init(make) {
            Ok(puzzle) => Ok(puzzle),
            Err(cause) => {
                Err(anyhow!("{cause}").context(format!("level {number} cannot be played")))
            }
        }
    }

    /// The first of `indices` with a playable level that is `wanted`.
    pub(crate) fn find(
        &self,
        mut indices: impl Iterator<Item = usize>,
        wanted: impl Fn(&Puzzle) -> bool,
    ) -> Option<usize> {
        indices.find(|&index| self.get(index).is_ok_and(&wanted))
    }
}

/// One place in a playlist.
#[derive(Clone)]
pub(crate) struct Choice {
    pub(crate) list: Arc<Playlist>,
    pub(crate) index: usize,
}

impl Choice {
    pub(crate) fn new(list: &Arc<Playlist>, index: usize) -> Self {
        let list = list.clone();
        Self { list, index }
    }

    pub(crate) fn single(puzzle: Puzzle) -> Self {
        Self::new(&Playlist::of("", vec![puzzle]), 0)
    }

    pub(crate) fn puzzle(&self) -> anyhow::Result<&Puzzle> {
        self.list.get(self.index)
    }

    /// The next playable level.
    pub(crate) fn next(&self) -> Option<Self> {
        let index = self.list.find(self.index + 1..self.list.len(), |_| true)?;
        Some(Self::new(&self.list, index))
    }

    pub(crate) fn previous(&self) -> Option<Self> {
        let index = self.list.find((0..self.index).rev(), |_| true)?;
        Some(Self::new(&self.list, index))
    }
}
