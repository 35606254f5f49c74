//! Puzzles in order, and a place among them.

use std::path::Path;
use std::sync::{Arc, OnceLock};

use anyhow::{Context, anyhow};
use sokoban_client::Client;
use sokoban_engine::Level;
use sokoban_progress::LevelFile;

use super::{Credit, Puzzle, Source};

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
        let file = LevelFile::read(path)?;
        let credit = Credit::designer(file.collection.author.as_deref());
        let (title, count) = (file.title.clone(), file.collection.entries.len());
        let make = move |index: usize| {
            let entry = &file.collection.entries[index];
            Ok(file
                .puzzle(index + 1, entry)?
                .with_solutions(entry.solutions()))
        };
        Ok(Self::new(&title, credit, count, Box::new(make)))
    }

    /// The maps of one of the service's collections.
    pub(crate) fn fetch(client: &Client, id: u64) -> anyhow::Result<Arc<Self>> {
        let context = || format!("cannot fetch collection {id}");
        let collection = client.collection(id).with_context(context)?;
        let maps = client.collection_maps(id).with_context(context)?;
        client.keep_key_of_collection(&collection);
        let (designer, uploader) = (collection.designer, collection.author);
        let (server, count) = (client.server().to_owned(), maps.len());
        let make = move |index: usize| {
            Puzzle::online(&maps[index], &server).context("the service sent an invalid map")
        };
        let credit = Credit { designer, uploader };
        Ok(Self::new(&collection.title, credit, count, Box::new(make)))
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
