//! `sokoban`, the command line for scripts. Each subcommand is one file in `commands`.

mod commands;
mod difficulty;
mod input;
mod output;
mod pages;
mod service;
mod table;
mod values;

use std::process::ExitCode;

use clap::Parser;

use crate::commands::Command;
use crate::service::Service;

const PROGRAM: &str = "sokoban";

/// Check, solve and share Sokoban maps
#[derive(Parser)]
#[command(name = PROGRAM, version, propagate_version = true)]
#[command(after_help = "A FILE of `-` is standard input. Errors exit 84.")]
struct Args {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    service: Service,
}

/// Runs the command that the process's arguments name.
pub fn main() -> ExitCode {
    sokoban_program::run(PROGRAM, |args: Args| args.command.run(&args.service))
}
