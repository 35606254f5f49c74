//! Levels to choose from, wherever they come from.

mod playlist;

use std::path::Path;
use std::sync::{Arc, OnceLock};

use serde::{Deserialize, Serialize};
use sokoban_engine::{Draft, Level, Lurd};
use sokoban_program::file_name;

pub(crate) use playlist::{Choice, Playlist};

/// Where a puzzle was found. It is stored with the progress, to find its neighbours again.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub(crate) enum Source {
    Starter,
    File { path: String },
    Online { server: String, id: u64 },
    Generated { difficulty: String, side: usize },
}

impl Source {
    pub(crate) fn file(path: &Path) -> Self {
        let absolute = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
        let path = absolute.to_string_lossy().into_owned();
        Self::File { path }
    }
}

/// A level and what is known about it.
#[derive(Clone, Debug)]
pub(crate) struct Puzzle {
    pub(crate) title: String,
    pub(crate) level: Level,
    pub(crate) source: Source,
    /// An author or a description.
    pub(crate) about: String,
    /// A solution that came with the level.
    pub(crate) solution: Option<Lurd>,
    /// The pushes of the best solution that its source knows.
    pub(crate) par: Option<usize>,
    key: Arc<OnceLock<String>>,
}

impl Puzzle {
    pub(crate) fn new(title: &str, level: Level, source: Source) -> Self {
        Self {
            title: title.to_owned(),
            level,
            source,
            about: String::new(),
            solution: None,
            par: None,
            key: Arc::default(),
        }
    }

    pub(crate) fn with_solution(mut self, solution: Option<Lurd>) -> Self {
        self.par = solution.as_ref().map(Lurd::pushes);
        self.solution = solution;
        self
    }

    /// The same for every copy of the puzzle.
    pub(crate) fn key(&self) -> &str {
        self.key.get_or_init(|| self.level.puzzle_key())
    }
}

/// What a file that holds no title is known by.
pub(crate) fn title_of(path: &Path) -> String {
    file_name(path.file_name().map_or(path, AsRef::as_ref))
}

/// The level that [`Draft::to_text`] wrote, if it is valid.
pub(crate) fn level_from_text(text: &str) -> Option<Level> {
    Draft::from_text(text).to_level().ok()
}
