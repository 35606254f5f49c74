//! The real `my_sokoban`, driven through pipes and pseudo-terminals.

mod arguments;
mod collection;
mod contest;
mod escapes;
mod menu;
mod online;
mod piped;
mod remote;
mod remote_collections;
mod screen;
mod solutions;
mod unsent;
mod ways_out;

use std::fs;
use std::io::Write;
use std::process::{Command, Output, Stdio};

use sokoban_testkit::Pty;
use tempfile::TempDir;

const GAME: &str = env!("CARGO_BIN_EXE_my_sokoban");

const ESC: &str = "\x1b";
const UP: &str = "\x1b[A";
const DOWN: &str = "\x1b[B";
const RIGHT: &str = "\x1b[C";
const LEFT: &str = "\x1b[D";

/// Ten columns by three rows, won by two pushes to the right.
const CORRIDOR: &str = "##########\n#  PX O  #\n##########\n";

/// A folder that holds a file named `map` and serves as the player's home.
struct Home(TempDir);

impl Home {
    fn with_map(map: &str) -> Self {
        let folder = TempDir::new().unwrap();
        fs::write(folder.path().join("map"), map).unwrap();
        Self(folder)
    }

    fn with_config(self, config: &str) -> Self {
        let folder = self.0.path().join("my_sokoban");
        fs::create_dir_all(&folder).unwrap();
        fs::write(folder.join("config.toml"), config).unwrap();
        self
    }

    /// The full game, from its first frame.
    fn menu(&self, args: &[&str]) -> Pty {
        let mut pty = Pty::spawn(self.game(&["--menu"]).args(args), 80, 24);
        pty.wait_for("Main menu");
        pty
    }

    fn command(&self, program: &str, args: &[&str]) -> Command {
        let mut command = Command::new(program);
        command.args(args).current_dir(self.0.path());
        command.env("XDG_CONFIG_HOME", self.0.path());
        command.env("XDG_DATA_HOME", self.0.path());
        command.env("XDG_CACHE_HOME", self.0.path());
        command.env_remove("SOKOBAN_SERVER");
        command.env_remove("SOKOBAN_TOKEN");
        command.env_remove("SOKOBAN_KEY");
        command
    }

    fn game(&self, args: &[&str]) -> Command {
        self.command(GAME, args)
    }

    /// Plays the map in a terminal, from its first frame.
    fn play(&self, columns: u16, rows: u16) -> Pty {
        let mut pty = Pty::spawn(&self.game(&["map"]), columns, rows);
        pty.wait_until("the first frame", |pty| !pty.text().trim().is_empty());
        pty
    }
}

fn run_with_keys(mut command: Command, keys: &str) -> Output {
    let piped = command.stdin(Stdio::piped()).stdout(Stdio::piped());
    let mut child = piped.stderr(Stdio::piped()).spawn().unwrap();
    // A game that ends early takes no more keys.
    let _ = child.stdin.take().unwrap().write_all(keys.as_bytes());
    child.wait_with_output().unwrap()
}

#[track_caller]
fn assert_fails(command: Command, cause: &str) {
    let output = run_with_keys(command, "");
    let message = String::from_utf8_lossy(&output.stderr);
    assert_eq!(output.status.code(), Some(84), "{message}");
    assert!(message.contains(cause), "{message}");
    assert!(output.stdout.is_empty());
}
