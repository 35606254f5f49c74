//! `sokoban verify`.

use std::ffi::OsString;
use std::process::ExitCode;

use sokoban_program::print_line;

use crate::input::{Levels, load_solution};
use crate::output::length;

const DOES_NOT_WIN: u8 = 1;

/// Replay a solution
#[derive(clap::Args)]
#[command(after_help = "Exits 0 if the solution wins, and 1 if it does not.")]
pub(crate) struct Verify {
    #[command(flatten)]
    levels: Levels,
    /// LURD text, a file of it, or `-` for standard input
    solution: OsString,
}

impl Verify {
    pub(crate) fn run(&self) -> anyhow::Result<ExitCode> {
        let moves = load_solution(&self.solution, &self.levels.file)?;
        let entry = self.levels.load_one()?;
        match entry.level.verify(&moves) {
            Ok(lurd) => {
                print_line(format_args!(
                    "wins: {}",
                    length(lurd.pushes(), lurd.moves(), false)
                ))?;
                Ok(ExitCode::SUCCESS)
            }
            Err(fault) => {
                print_line(format_args!("does not win: {fault}"))?;
                Ok(ExitCode::from(DOES_NOT_WIN))
            }
        }
    }
}
