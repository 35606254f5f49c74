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
    Ours { flags: String },
    Festival(PathBuf),
}

pub(crate) struct Run {
    pub(crate) usage: Usage,
    /// The solution, if one was given and it replays.
    pub(crate) solution: Option<Lurd>,
    pub(crate) called_unsolvable: bool,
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
            Self::Ours { flags } => {
                let mut command = Command::new(env!("CARGO_BIN_EXE_sokoban"));
                command.args([
                    "solve",
                    "in.sok",
                    "--json",
                    "--time-limit",
                    &limit.as_secs().to_string(),
                ]);
                command
                    .args(flags.split_whitespace())
                    .stdout(File::create(&answer)?);
                let usage = measure(command.current_dir(&folder), limit + OUR_GRACE)?;
                let line: serde_json::Value =
                    serde_json::from_slice(&fs::read(answer)?).context("no answer")?;
                let solution = line["solution"]
                    .as_str()
                    .map(|text| anyhow::Ok(level.verify(&text.parse()?)?));
                Ok(Run {
                    usage,
                    solution: solution
                        .transpose()
                        .context("our solution does not replay")?,
                    called_unsolvable: line["status"] == "unsolvable",
                })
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
                Ok(Run {
                    usage,
                    solution: moves.and_then(|moves| level.verify(&moves.parse().ok()?).ok()),
                    called_unsolvable: false,
                })
            }
        }
    }
}

impl Run {
    pub(crate) fn seconds(&self) -> f64 {
        self.usage.cpu.as_secs_f64()
    }

    pub(crate) fn megabytes(&self) -> f64 {
        self.usage.peak_bytes as f64 / f64::from(1 << 20)
    }
}
