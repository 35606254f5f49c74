//! `--replay`: watching a solution.

use std::io::{self, IsTerminal};
use std::process::ExitCode;

use sokoban_console::colour_allowed;
use sokoban_engine::Lurd;
use sokoban_play::board_text;
use sokoban_program::{count, exit_after, print};

use super::{LOST, WON};
use crate::app::{self, Context};
use crate::library::Puzzle;
use crate::screens::Replay;
use crate::wording::effort;

/// With no terminal to watch on, it only prints the last position and the result.
pub(crate) fn run(puzzle: &Puzzle, moves: &Lurd) -> anyhow::Result<ExitCode> {
    let replay = Replay::new(puzzle, "replay", moves)?;
    let (game, wasted) = replay.result();
    let wasted = count(wasted, "move is", "moves are");
    let on_screen = io::stdout().is_terminal();
    if io::stdin().is_terminal() {
        app::run(Context::load(None), vec![Box::new(replay)])?;
    }
    let board = board_text(&game, on_screen && colour_allowed());
    let (verdict, code) = if game.is_won() {
        ("wins", WON)
    } else {
        ("does not win", LOST)
    };
    let effort = effort(game.moves(), game.pushes());
    let printed = print(format!(
        "{board}The solution {verdict}, with {effort}; {wasted} wasted.\n"
    ));
    if on_screen {
        // The result stands even if the terminal has gone.
        return Ok(ExitCode::from(code));
    }
    exit_after(printed.map_err(Into::into), code)
}
