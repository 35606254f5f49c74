//! A level with its title, its origin and its credit.

use std::path::Path;
use std::sync::{Arc, OnceLock};

use serde::{Deserialize, Serialize};
use sokoban_engine::{Level, Lurd, count};
use sokoban_solver::Measure;
use sokoban_wire::Map;

use crate::Bests;

/// Where a puzzle was found. It is stored with the progress, to find its neighbours again.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Source {
    Starter,
    File { path: String },
    Online { server: String, id: u64 },
    Generated { difficulty: String, side: usize },
}

impl Source {
    /// A file, by a path that holds in any folder.
    pub fn file(path: &Path) -> Self {
        let absolute = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
        let path = absolute.to_string_lossy().into_owned();
        Self::File { path }
    }
}

/// Who made a level, and who put it on the service. It is stored with the progress.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize, Serialize)]
#[allow(missing_docs)]
pub struct Credit {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub designer: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub uploader: Option<String>,
}

impl Credit {
    /// For a level that is not from the service.
    pub fn designer(name: Option<&str>) -> Self {
        let (designer, uploader) = (name.map(str::to_owned), None);
        Self { designer, uploader }
    }

    /// `by DESIGNER, uploaded by UPLOADER`, or as much of that as is known.
    pub fn text(&self) -> Option<String> {
        sokoban_wire::credit(self.designer.as_deref(), self.uploader.as_deref())
    }
}

/// A level and what is known about it.
#[derive(Clone, Debug)]
#[allow(missing_docs)]
pub struct Puzzle {
    pub title: String,
    pub level: Level,
    pub source: Source,
    pub credit: Credit,
    /// A line or two for a list, and for the start of play.
    pub about: String,
    /// The best of the solutions that came with the level.
    pub solutions: Option<Bests>,
    /// The pushes of the best solution that its source knows.
    pub par: Option<usize>,
    /// The service's `solution_hidden_until`, if that is known. It is not stored with the progress.
    pub solution_hidden_until: Option<Option<String>>,
    key: Arc<OnceLock<String>>,
}

impl Puzzle {
    /// A puzzle with no credit and no solution.
    pub fn new(title: &str, level: Level, source: Source) -> Self {
        Self {
            title: title.to_owned(),
            level,
            source,
            credit: Credit::default(),
            about: String::new(),
            solutions: None,
            par: None,
            solution_hidden_until: None,
            key: Arc::default(),
        }
    }

    /// The service's map, if it is a valid level.
    pub fn online(map: &Map, server: &str) -> Option<Self> {
        let (server, id) = (server.to_owned(), map.id);
        let mut puzzle = Self::new(&map.title, map.level().ok()?, Source::Online { server, id });
        let (designer, uploader) = (map.designer.clone(), map.author.clone());
        puzzle.credit = Credit { designer, uploader };
        let votes = count(map.rating.count as usize, "rating", "ratings");
        puzzle.about = format!("Map {id}, {votes}. {}", map.description);
        puzzle.par = map.verification.pushes;
        puzzle.solution_hidden_until = Some(map.solution_hidden_until.clone());
        Some(puzzle)
    }

    /// Keeps the best of these solutions, which must win the level.
    pub fn with_solutions(mut self, solutions: impl IntoIterator<Item = Lurd>) -> Self {
        self.solutions = Bests::among(solutions);
        self.par = self.solution().map(Lurd::pushes);
        self
    }

    /// Of the solutions that came with the level, the one with the fewest pushes.
    pub fn solution(&self) -> Option<&Lurd> {
        Some(self.solutions.as_ref()?.by(Measure::Pushes))
    }

    /// The same for every copy of the puzzle.
    pub fn key(&self) -> &str {
        self.key.get_or_init(|| self.level.puzzle_key())
    }

    /// Sorts by title, with `Dock 2` before `Dock 10`.
    pub(crate) fn sort_key(&self) -> (String, Option<u64>) {
        let name = self.title.trim_end_matches(|c: char| c.is_ascii_digit());
        (name.to_lowercase(), self.title[name.len()..].parse().ok())
    }
}
