//! Levels to choose from, wherever they come from.

mod playlist;
mod solved_online;

use sokoban_engine::{Draft, Level};

pub(crate) use playlist::{Choice, Playlist};
pub(crate) use sokoban_progress::{Credit, Puzzle, Source, title_of};
pub(crate) use solved_online::SolvedOnline;

/// The level that [`Draft::to_text`] wrote, if it is valid.
pub(crate) fn level_from_text(text: &str) -> Option<Level> {
    Draft::from_text(text).to_level().ok()
}
