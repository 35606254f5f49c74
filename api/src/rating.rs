//! How long the rating of a map may hold up a reply or a verdict.

use std::time::Duration;

use sokoban_difficulty::{Difficulty, Limits, rate, rate_within};
use sokoban_engine::Level;

const MOST_CELLS: usize = 2_500;
const MOST_BOXES: usize = 100;

/// How long a request spends on the rating of a map that is not small.
const AT_ONCE: Duration = Duration::from_millis(50);

/// Rating and shortening are limited by work, which keeps them short for a small map. They get no
/// deadline there, so that its score and its first solution are the same on a busy machine.
pub(crate) fn is_small(level: &Level) -> bool {
    level.width() * level.height() <= MOST_CELLS && level.boxes().len() <= MOST_BOXES
}

/// The score, unless it must be left to the map's job. Call it on a blocking thread.
pub(crate) fn at_once(level: &Level) -> Option<Difficulty> {
    if is_small(level) {
        return Some(rate(level));
    }
    rate_within(level, &Limits::default().time_limit(AT_ONCE)).ok()
}
