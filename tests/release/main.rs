//! What a release promises to keep: its arguments, its API, and what its users have stored.
//!
//! After an intended change, `INSTA_UPDATE=always cargo test --test release` rewrites the snapshots.

mod api;
mod help;
mod manuals;
mod openapi;
mod stored;

use std::path::Path;
use std::process::{Command, Output};

use api::Api;

const CLI: &str = env!("CARGO_BIN_EXE_sokoban");
const EDITOR: &str = env!("CARGO_BIN_EXE_sokoban-editor");
const GAME: &str = env!("CARGO_BIN_EXE_my_sokoban");
const SERVER: &str = env!("CARGO_BIN_EXE_sokoban-server");
const PROGRAMS: [&str; 4] = [CLI, EDITOR, GAME, SERVER];

fn name_of(program: &str) -> &str {
    Path::new(program).file_stem().unwrap().to_str().unwrap()
}

/// A command with an empty environment.
fn command(program: &str, args: &[&str]) -> Command {
    let mut command = Command::new(program);
    command.args(args).env_clear();
    command
}

/// The stdout of a command that must succeed.
#[track_caller]
fn stdout(command: &mut Command) -> String {
    let output = command.output().unwrap();
    assert!(output.status.success(), "{command:?}: {output:?}");
    String::from_utf8(output.stdout).unwrap()
}

/// The stderr of a command that must exit 84.
#[track_caller]
fn refusal(command: &mut Command) -> String {
    let Output { status, stderr, .. } = command.output().unwrap();
    assert_eq!(status.code(), Some(84), "{command:?}");
    String::from_utf8(stderr).unwrap()
}

/// The subcommands that a program's help lists.
fn subcommands(program: &str) -> Vec<String> {
    let help = stdout(&mut command(program, &["--help"]));
    let lines = help.lines().skip_while(|&line| line != "Commands:").skip(1);
    lines
        .take_while(|line| !line.is_empty())
        .filter_map(|line| line.strip_prefix("  ")?.split(' ').next())
        .filter(|&name| !name.is_empty() && name != "help")
        .map(str::to_owned)
        .collect()
}
