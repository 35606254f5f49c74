//! Results in words.

use sokoban_console::clock;
use sokoban_play::{Outcome, Play};
use sokoban_program::count;

/// The one-line result. It gives the time if the clock ran.
pub(crate) fn result_line(play: &Play) -> String {
    let game = play.game();
    let mut effort = effort(game.moves(), game.pushes());
    if !play.elapsed().is_zero() {
        effort += &format!(" ({})", clock(play.elapsed()));
    }
    match play.outcome() {
        Some(Outcome::Won) => format!("You won in {effort}."),
        Some(Outcome::Lost) => format!("You lost after {effort}: no box can be pushed."),
        _ => format!("You quit after {effort}."),
    }
}

/// `3 moves and 1 push`.
pub(crate) fn effort(moves: usize, pushes: usize) -> String {
    let moves = count(moves, "move", "moves");
    format!("{moves} and {}", count(pushes, "push", "pushes"))
}
