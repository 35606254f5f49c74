//! `sokoban verify`.

use std::ffi::OsString;
use std::process::ExitCode;

use anyhow::ensure;
use sokoban_engine::Lurd;
use sokoban_files::{file_name, load_with_solution};
use sokoban_program::{exit_after, print_line};

use crate::input::Levels;
use crate::output::{label, length};

const DOES_NOT_WIN: u8 = 1;

/// Replay a solution
#[derive(clap::Args)]
#[command(after_help = "Exits 0 if the solution wins, and 1 if it does not.")]
pub(crate) struct Verify {
    #[command(flatten)]
    levels: Levels,
    /// LURD text, a LURD or SOK file, or `-` for standard input [default: the games saved in FILE]
    solution: Option<OsString>,
}

impl Verify {
    pub(crate) fn run(&self) -> anyhow::Result<ExitCode> {
        match &self.solution {
            Some(argument) => self.replay(argument),
            None => self.replay_saved_games(),
        }
    }

    fn replay(&self, argument: &OsString) -> anyhow::Result<ExitCode> {
        let (level, moves) =
            load_with_solution(argument, &self.levels.file, || self.levels.load_one())?;
        let (verdict, code) = match level.verify(&moves) {
            Ok(lurd) => (win(&lurd), 0),
            Err(_) if moves.moves() == 0 => (
                "does not win: the solution is empty".to_owned(),
                DOES_NOT_WIN,
            ),
            Err(fault) => (format!("does not win: {fault}"), DOES_NOT_WIN),
        };
        exit_after(print_line(verdict).map_err(Into::into), code)
    }

    fn replay_saved_games(&self) -> anyhow::Result<ExitCode> {
        let chosen = self.levels.load()?;
        let saved = || {
            chosen
                .numbered()
                .filter(|(_, entry)| entry.has_saved_games())
        };
        ensure!(
            saved().next().is_some(),
            "{} holds no saved game to replay: give a SOLUTION",
            file_name(&self.levels.file)
        );
        let mut all_win = true;
        let work = saved().try_for_each(|(number, entry)| {
            let best = entry.best_solution();
            all_win &= best.is_some();
            let verdict = best.as_ref().map_or("no saved game wins".to_owned(), win);
            print_line(format_args!("{}: {verdict}", label(number, entry.title())))
        });
        exit_after(
            work.map_err(Into::into),
            if all_win { 0 } else { DOES_NOT_WIN },
        )
    }
}

fn win(lurd: &Lurd) -> String {
    format!("wins: {}", length(lurd.pushes(), lurd.moves(), None))
}
