//! What became of the games saved in a submitted file.

use serde::{Deserialize, Serialize};

use crate::Submitted;

#[derive(Debug, Deserialize, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct GameReports {
    /// One for each saved game, in the file's order.
    pub games: Vec<GameReport>,
}

/// What became of one saved game.
#[derive(Clone, Debug, Deserialize, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct GameReport {
    /// Its level's number in the file, from 1.
    pub level: usize,
    /// Its level's title in the file.
    pub title: Option<String>,
    /// Its number among the level's saved games, from 1.
    pub game: usize,
    pub outcome: Fate,
    /// The stored map of its puzzle.
    pub map_id: Option<u64>,
    /// For `record` and `not_better`. The counts are those on the stored map.
    pub result: Option<Submitted>,
    /// For the other outcomes.
    pub reason: Option<String>,
}

impl GameReport {
    /// A report with no map, result or reason.
    pub fn new(level: usize, title: Option<String>, game: usize, outcome: Fate) -> Self {
        Self {
            level,
            title,
            game,
            outcome,
            map_id: None,
            result: None,
            reason: None,
        }
    }
}

/// `record`: it is the user's first on its map, or beats their record by either measure.
/// `not_better`: it wins, and their records stand. Any other was not submitted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Fate {
    Record,
    NotBetter,
    NoMap,
    InvalidMap,
    TooLarge,
    /// It does not win, or a newer service used a word that this release does not know.
    #[serde(other)]
    InvalidSolution,
}
