//! Results in words.

use sokoban_engine::count;
use sokoban_solver::Measure;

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
