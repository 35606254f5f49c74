//! The ways to start `my_sokoban`, each with its exit status.

pub(crate) mod collection;
pub(crate) mod remote;
pub(crate) mod replay;
pub(crate) mod single;
pub(crate) mod tally;

use std::process::ExitCode;

use sokoban_console::colour_allowed;
use sokoban_engine::Game;
use sokoban_play::board_text;
use sokoban_program::{exit_after, print};

const WON: u8 = 0;
const LOST: u8 = 1;
const QUIT: u8 = 2;

/// Prints a board and a line. A closed pipe or terminal does not change the exit status.
fn print_ending(game: &Game, line: &str, code: u8, on_screen: bool) -> anyhow::Result<ExitCode> {
    let board = board_text(game, on_screen && colour_allowed());
    let printed = print(format!("{board}{line}\n"));
    exit_after(
        if on_screen {
            Ok(())
        } else {
            printed.map_err(Into::into)
        },
        code,
    )
}
