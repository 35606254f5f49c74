//! `--replay`: watching a solution.

use std::io::{self, IsTerminal};
use std::process::ExitCode;

use sokoban_engine::{Game, Lurd};
use sokoban_program::{count, exit_after, print};
use sokoban_terminal::{board_text, colour_allowed};

use super::{LOST, WON};
use crate::app::{self, Context};
use crate::library::Puzzle;
use crate::screens::Replay;
use crate::wording::effort;

/// With no terminal to watch on, it only prints the last position and the result.
pub(crate) fn run(puzzle: &Puzzle, moves: &Lurd) -> anyhow::Result<ExitCode> {
    let replay = Replay::new(puzzle, "replay", moves)?;
    let wasted = count(replay.wasted(), "move is", "moves are");
    let on_screen = io::stdout().is_terminal();
    if io::stdin().is_terminal() {
        app::run(Context::load(None), vec![Box::new(replay)])?;
    }
    let mut game = Game::new(&puzzle.level);
    game.play(moves)?;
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
