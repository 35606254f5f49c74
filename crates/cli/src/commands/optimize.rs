//! `sokoban optimize`.

use std::ffi::OsString;
use std::process::ExitCode;

use anyhow::{Context, ensure};
use sokoban_engine::Lurd;
use sokoban_files::{file_name, load_with_solution};
use sokoban_formats::Entry;

use super::batch::{Batch, Finding, Task};
use crate::input::Levels;

/// Make a solution shorter, whoever found it
#[derive(clap::Args)]
#[command(after_help = "Ctrl-C stops it and leaves the best so far. \
    Exits 0 if every level has a solution, else 2.")]
pub(crate) struct Optimize {
    #[command(flatten)]
    levels: Levels,
    /// LURD text, a LURD or SOK file, or `-` for standard input [default: the games saved in FILE]
    solution: Option<OsString>,
    #[command(flatten)]
    batch: Batch,
}

impl Optimize {
    pub(crate) fn run(&self) -> anyhow::Result<ExitCode> {
        let Some(argument) = &self.solution else {
            let chosen = self.levels.load()?;
            ensure!(
                chosen.collection.entries.iter().any(Entry::has_saved_games),
                "{} holds no saved game to shorten: give a SOLUTION, \
                 or find one with `sokoban solve --shorten SECONDS`",
                file_name(&self.levels.file)
            );
            return self.batch.run(chosen, true, |task| {
                let saved = task.entry.solutions();
                let best = saved.min_by_key(|moves| self.batch.by.length(moves));
                best.map_or(Finding::NothingSaved, |best| self.improve(task, best))
            });
        };
        let mut chosen = None;
        let (level, moves) = load_with_solution(argument, &self.levels.file, || {
            chosen.insert(self.levels.load()?).only_level()
        })?;
        let given = level.verify(&moves).context("the solution does not win")?;
        let chosen = chosen.context("no level was read")?;
        self.batch
            .run(chosen, true, |task| self.improve(task, given.clone()))
    }

    fn improve(&self, task: &Task, given: Lurd) -> Finding {
        match task.shorten(&given, self.batch.time_limit) {
            Ok(best) => Finding::Solved {
                moves: best.lurd().clone(),
                optimal: best.is_optimal(),
                given: Some(given),
            },
            Err(_) => Finding::NothingSaved,
        }
    }
}
