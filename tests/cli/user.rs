//! A user with a home of their own.

use std::fs;
use std::io::Write;
use std::path::PathBuf;
use std::process::{Command, Output, Stdio};

use serde_json::Value;
use tempfile::TempDir;

/// Won by `RR`.
pub(crate) const CORRIDOR: &str = "######\n#PX O#\n######\n";
/// Won in six pushes at best.
pub(crate) const ROOM: &str = "#######\n#P    #\n# XX  #\n#   OO#\n#######\n";
pub(crate) const CORNERED: &str = "#####\n#X P#\n#  O#\n#####\n";

pub(crate) struct User {
    home: TempDir,
}

impl User {
    /// A user whose folder holds the maps `corridor`, `room` and `cornered`.
    pub(crate) fn new() -> Self {
        let user = Self {
            home: TempDir::new().unwrap(),
        };
        user.write("corridor", CORRIDOR);
        user.write("room", ROOM);
        user.write("cornered", CORNERED);
        user
    }

    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.home.path().join(name)
    }

    pub(crate) fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), contents).unwrap();
    }

    pub(crate) fn command(&self, args: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_sokoban"));
        command.args(args).current_dir(self.home.path());
        command.env_clear().env("HOME", self.home.path());
        // No test may fall back on the default address, where someone's service could be.
        command.env("SOKOBAN_SERVER", "not an address");
        command
    }

    pub(crate) fn run(&self, args: &[&str]) -> Run {
        Run::of(&mut self.command(args))
    }

    pub(crate) fn run_with_input(&self, args: &[&str], input: &str) -> Run {
        let mut command = self.command(args);
        command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        let mut child = command.spawn().unwrap();
        child
            .stdin
            .take()
            .unwrap()
            .write_all(input.as_bytes())
            .unwrap();
        child.wait_with_output().unwrap().into()
    }
}

#[derive(Debug)]
pub(crate) struct Run {
    pub(crate) code: Option<i32>,
    pub(crate) stdout: String,
    pub(crate) stderr: String,
}

impl From<Output> for Run {
    fn from(output: Output) -> Self {
        Self {
            code: output.status.code(),
            stdout: String::from_utf8(output.stdout).unwrap(),
            stderr: String::from_utf8(output.stderr).unwrap(),
        }
    }
}

impl Run {
    pub(crate) fn of(command: &mut Command) -> Self {
        command.output().unwrap().into()
    }

    #[track_caller]
    pub(crate) fn exits(&self, code: i32) -> &Self {
        assert_eq!(self.code, Some(code), "{self:#?}");
        self
    }

    #[track_caller]
    pub(crate) fn prints(&self, text: &str) -> &Self {
        assert!(self.stdout.contains(text), "no {text:?} in {self:#?}");
        self
    }

    #[track_caller]
    pub(crate) fn warns(&self, text: &str) -> &Self {
        assert!(self.stderr.contains(text), "no {text:?} in {self:#?}");
        self
    }

    #[track_caller]
    pub(crate) fn fails_with(&self, text: &str) -> &Self {
        self.exits(84).warns(text)
    }

    #[track_caller]
    pub(crate) fn leaves_the_terminal_alone(&self) -> &Self {
        let mut output = self.stdout.chars().chain(self.stderr.chars());
        assert!(output.all(|c| c == '\n' || !c.is_control()), "{self:#?}");
        self
    }

    pub(crate) fn json_lines(&self) -> Vec<Value> {
        self.stdout
            .lines()
            .map(|line| serde_json::from_str(line).unwrap())
            .collect()
    }

    #[track_caller]
    pub(crate) fn json(&self) -> Value {
        let [line] = self.json_lines().try_into().unwrap();
        line
    }
}
