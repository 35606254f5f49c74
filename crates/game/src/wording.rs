//! Results in words.

use sokoban_program::count;

/// `3 moves and 1 push`.
pub(crate) fn effort(moves: usize, pushes: usize) -> String {
    let moves = count(moves, "move", "moves");
    format!("{moves} and {}", count(pushes, "push", "pushes"))
}
