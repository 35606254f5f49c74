//! Hints, warnings and wasted moves, for the play and replay screens. None of it draws.

mod coach;
#[cfg(test)]
mod tests;
mod waste;

use std::time::Duration;

use sokoban_solver::{Cancel, Options};

pub(crate) use coach::Coach;
pub(crate) use sokoban_hints::Advice;
pub(crate) use waste::{Waste, find_waste};

/// Options for a search beside the game, in at most 256 MiB.
pub(crate) fn search_options(time: Duration, cancel: &Cancel) -> Options {
    let options = Options::default().memory_limit(256 << 20);
    options.time_limit(time).cancel_on(cancel)
}
