//! The progress of a running game. `sokoban_progress` defines its content and its file.

mod saver;
mod store;
#[cfg(test)]
mod tests;

pub(crate) use sokoban_progress::{Change, Effort, Progress, Standing, score};
pub(crate) use store::Store;

/// The longest name of a player.
pub(crate) const MAX_NAME_CHARS: usize = 24;
