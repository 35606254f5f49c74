//! Levels to choose from, wherever they come from.

mod playlist;

use std::path::Path;
use std::sync::{Arc, OnceLock};

use serde::{Deserialize, Serialize};
use sokoban_client::Map;
use sokoban_engine::{Draft, Level, Lurd};
use sokoban_program::{count, file_name};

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

/// Who made a level, and who put it on the service. It is stored with the progress.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize, Serialize)]
pub(crate) struct Credit {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) designer: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) uploader: Option<String>,
}

impl Credit {
    pub(crate) fn designer(name: Option<&str>) -> Self {
        let (designer, uploader) = (name.map(str::to_owned), None);
        Self { designer, uploader }
    }

    /// `by DESIGNER, uploaded by UPLOADER`, or as much of that as is known.
    pub(crate) fn text(&self) -> Option<String> {
        sokoban_client::credit(self.designer.as_deref(), self.uploader.as_deref())
    }
}

/// A level and what is known about it.
#[derive(Clone, Debug)]
pub(crate) struct Puzzle {
    pub(crate) title: String,
    pub(crate) level: Level,
    pub(crate) source: Source,
    pub(crate) credit: Credit,
    /// A line or two for a list, and for the start of play.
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
            credit: Credit::default(),
            about: String::new(),
            solution: None,
            par: None,
            key: Arc::default(),
        }
    }

    /// The service's map, if it is a valid level.
    pub(crate) fn online(map: &Map, server: &str) -> Option<Self> {
        let (server, id) = (server.to_owned(), map.id);
        let mut puzzle = Self::new(&map.title, map.level().ok()?, Source::Online { server, id });
        let (designer, uploader) = (map.designer.clone(), map.author.clone());
        puzzle.credit = Credit { designer, uploader };
        let votes = count(map.rating.count as usize, "rating", "ratings");
        puzzle.about = format!("Map {id}, {votes}. {}", map.description);
        puzzle.par = map.verification.pushes;
        Some(puzzle)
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

/// The title of a file that holds none: its name.
pub(crate) fn title_of(path: &Path) -> String {
    file_name(path.file_name().map_or(path, AsRef::as_ref))
}

/// The level that [`Draft::to_text`] wrote, if it is valid.
pub(crate) fn level_from_text(text: &str) -> Option<Level> {
    Draft::from_text(text).to_level().ok()
}
