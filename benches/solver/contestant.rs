//! How to call each solver, and how to read its answer.

use std::fs::{self, File};
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::time::Duration;

use anyhow::{Context, Result};
use sokoban_engine::{Level, Lurd};

use crate::process::{Usage, measure};

/// Ours must stop by itself. This only keeps a fault from hanging the benchmark.
const OUR_GRACE: Duration = Duration::from_secs(60);

pub(crate) enum Contestant {
    Ours { program: PathBuf, flags: String },
    Festival(PathBuf),
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Answer {
    /// With a solution that replays.
    Solved {
        pushes: usize,
        moves: usize,
    },
    Unsolvable,
    Unknown,
}

#[derive(Clone, Copy)]
pub(crate) struct Run {
    pub(crate) usage: Usage,
    pub(crate) answer: Answer,
}

fn solved(lurd: Lurd) -> Answer {
    let (pushes, moves) = (lurd.pushes(), lurd.moves());
    Answer::Solved { pushes, moves }
}

impl Contestant {
    pub(crate) fn run(&self, level: &Level, limit: Duration) -> Result<Run> {
        let folder = tempfile::tempdir()?;
        let answer = folder.path().join("out.txt");
        fs::write(
            folder.path().join("in.sok"),
            sokoban_formats::to_xsb(level.draft()),
        )?;
        match self {
            Self::Ours { program, flags } => {
                let mut command = Command::new(program);
                command.args([
                    "solve",
                    "in.sok",
                    "--json",
                    "--time-limit",
                    &limit.as_secs_f64().to_string(),
                ]);
                command
                    .args(flags.split_whitespace())
                    .stdout(File::create(&answer)?);
                let usage = measure(command.current_dir(&folder), limit + OUR_GRACE)?;
                let line: serde_json::Value =
                    serde_json::from_slice(&fs::read(answer)?).context("no answer")?;
                let answer = match line["solution"].as_str() {
                    Some(text) => {
                        let replayed = level.verify(&text.parse()?);
                        solved(replayed.context("our solution does not replay")?)
                    }
                    None if line["status"] == "unsolvable" => Answer::Unsolvable,
                    None => Answer::Unknown,
                };
                Ok(Run { usage, answer })
            }
            Self::Festival(program) => {
                // A short `-time` starves its main strategy, so it is stopped from outside.
                let mut command = Command::new(program);
                command
                    .args(["in.sok", "-cores", "1", "-out_file", "out.txt"])
                    .stdout(Stdio::null());
                let usage = measure(command.current_dir(&folder), limit)?;
                let text = fs::read_to_string(answer).unwrap_or_default();
                let moves = text
                    .lines()
                    .skip_while(|line| line.trim() != "Solution")
                    .nth(1);
                let replayed = moves.and_then(|moves| level.verify(&moves.parse().ok()?).ok());
                let answer = replayed.map_or(Answer::Unknown, solved);
                Ok(Run { usage, answer })
            }
        }
    }
}

impl Run {
    /// The pushes and the moves of its solution.
    pub(crate) fn length(&self) -> Option<(usize, usize)> {
        match self.answer {
            Answer::Solved { pushes, moves } => Some((pushes, moves)),
            _ => None,
        }
    }

    pub(crate) fn is_solved(&self) -> bool {
        self.length().is_some()
    }

    pub(crate) fn seconds(&self) -> f64 {
        self.usage.cpu.as_secs_f64()
    }

    pub(crate) fn megabytes(&self) -> f64 {
        self.usage.peak_bytes as f64 / f64::from(1 << 20)
    }
}
