//! `--replay`: watching a solution.

use std::io::{self, IsTerminal};
use std::process::ExitCode;

use sokoban_engine::{Lurd, count};
use sokoban_solver::Measure;

use super::{LOST, WON, print_ending};
use crate::app::{self, Context};
use crate::library::Puzzle;
use crate::progress::Change;
use crate::screens::Replay;
use crate::wording::effort;

/// With no terminal to watch on, it only prints the last position and the result.
pub(crate) fn run(puzzle: &Puzzle, moves: &Lurd) -> anyhow::Result<ExitCode> {
    let replay = Replay::new(puzzle, "replay", moves)?;
    let (game, wasted) = replay.result();
    let wasted = count(wasted, "move is", "moves are");
    let on_screen = io::stdout().is_terminal();
    if io::stdin().is_terminal() {
        let mut cx = Context::load(None);
        if game.is_won() && !is_own(puzzle, &game.lurd(), &cx) {
            cx.record(Change::Help(puzzle.clone()));
        }
        app::run(cx, vec![Box::new(replay)])?;
    }
    let (verdict, code) = if game.is_won() {
        ("wins", WON)
    } else {
        ("does not win", LOST)
    };
    let effort = effort(game.moves(), game.pushes());
    let line = format!("The solution {verdict}, with {effort}; {wasted} wasted.");
    print_ending(&game, &line, code, on_screen)
}

fn is_own(puzzle: &Puzzle, solution: &Lurd, cx: &Context) -> bool {
    let own = cx.progress().bests(cx.player(), puzzle);
    own.is_some_and(|own| [own.by(Measure::Pushes), own.by(Measure::Moves)].contains(&solution))
}
