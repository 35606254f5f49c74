//! `--replay`: watching a solution.

use std::io::{self, IsTerminal};
use std::process::ExitCode;

use sokoban_engine::{Game, Lurd};
use sokoban_program::{exit_after, print};
use sokoban_terminal::colour_allowed;

use super::{LOST, WON};
use crate::Board;
use crate::app::{self, Context, Editor};
use crate::library::Puzzle;
use crate::screens::Replay;
use crate::summary::{board_text, count, effort};

/// With no terminal to watch on, it only prints the last position and the result.
pub(crate) fn run(puzzle: &Puzzle, moves: &Lurd, editor: Editor) -> anyhow::Result<ExitCode> {
    let replay = Replay::new(puzzle, "replay", moves)?;
    let wasted = count(replay.wasted(), "move is", "moves are");
    let on_screen = io::stdout().is_terminal();
    if io::stdin().is_terminal() {
        app::run(Context::load(None), vec![Box::new(replay)], editor)?;
    }
    let mut game = Game::new(&puzzle.level);
    game.play(moves)?;
    let board = board_text(
        Board::new(&game, colour_allowed()),
        on_screen && colour_allowed(),
    );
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
