//! What the local players have done, keyed by puzzle.

mod file;
mod model;
mod route;
mod store;
#[cfg(test)]
mod tests;

pub(crate) use model::{Change, Effort, Progress, Standing, score};
pub(crate) use store::Store;

/// The longest name of a player.
pub(crate) const MAX_NAME_CHARS: usize = 24;
