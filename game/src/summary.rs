//! What stays on the normal screen after a play.

use std::time::Duration;

use ratatui::backend::IntoCrossterm;
use ratatui::style::Style;

use crate::{Board, Outcome, Play};

/// The board as lines of text, with escape sequences if `styled`.
pub(crate) fn board_text(board: Board, styled: bool) -> String {
    let mut text = String::new();
    for row in board.rows() {
        for (symbol, style) in row {
            if styled && style != Style::new() {
                text += &style.into_crossterm().apply(symbol).to_string();
            } else {
                text.push(symbol);
            }
        }
        text.push('\n');
    }
    text
}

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
        Some(Outcome::Quit) | None => format!("You quit after {effort}."),
    }
}

/// `3 moves and 1 push`.
pub(crate) fn effort(moves: usize, pushes: usize) -> String {
    let moves = count(moves, "move", "moves");
    format!("{moves} and {}", count(pushes, "push", "pushes"))
}

/// `0:07`, `1:02:03`.
pub(crate) fn clock(time: Duration) -> String {
    let (minutes, seconds) = (time.as_secs() / 60, time.as_secs() % 60);
    match minutes / 60 {
        0 => format!("{minutes}:{seconds:02}"),
        hours => format!("{hours}:{:02}:{seconds:02}", minutes % 60),
    }
}

pub(crate) fn count(number: usize, one: &str, many: &str) -> String {
    format!("{number} {}", if number == 1 { one } else { many })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_clock_shows_hours_only_when_there_are_some() {
        let shown = [7, 3599, 3723].map(|seconds| clock(Duration::from_secs(seconds)));
        assert_eq!(shown, ["0:07", "59:59", "1:02:03"]);
    }
}
