//! Results in words.

use sokoban_engine::count;
use sokoban_solver::Measure;

use crate::progress::Effort;

/// `3 moves and 1 push`.
pub(crate) fn effort(moves: usize, pushes: usize) -> String {
    let moves = count(moves, "move", "moves");
    format!("{moves} and {}", count(pushes, "push", "pushes"))
}

pub(crate) fn by(measure: Measure) -> &'static str {
    match measure {
        Measure::Pushes => "by pushes",
        Measure::Moves => "by moves",
    }
}

/// What follows the length of a win that had help.
pub(crate) fn mark(win: &Effort) -> &'static str {
    if win.is_assisted() { " (assisted)" } else { "" }
}
