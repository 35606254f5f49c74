//! `sokoban solve`.

use std::process::ExitCode;
use std::time::Duration;

use sokoban_program::note;
use sokoban_solver::{Measure, Outcome, Strategy, shortest, solve};

use super::batch::{Batch, Finding, Task};
use crate::input::Levels;
use crate::values;

/// Find a solution, or prove that there is none
#[derive(clap::Args)]
#[command(after_help = "Exits 0 if every level is solved, else 1 if any is unsolvable, else 2.")]
pub(crate) struct Solve {
    #[command(flatten)]
    levels: Levels,
    /// Accept only a solution with the fewest pushes, or moves with `--by moves`
    #[arg(long)]
    optimal: bool,
    /// Then spend up to this long on making each solution shorter
    #[arg(long, value_name = "SECONDS", value_parser = values::seconds)]
    shorten: Option<Duration>,
    /// Which search to run
    #[arg(long, value_enum, default_value_t)]
    strategy: Search,
    #[command(flatten)]
    batch: Batch,
}

#[derive(Clone, Copy, Default, clap::ValueEnum)]
enum Search {
    /// Every search in turn
    #[default]
    Auto,
    /// Backward from the solved position, pulling boxes
    Pull,
}

impl Solve {
    pub(crate) fn run(&self) -> anyhow::Result<ExitCode> {
        let chosen = self.levels.load()?;
        if self.batch.by == Measure::Moves && !self.optimal && self.shorten.is_none() {
            note(
                "these are the first solutions found: for fewer moves, add --shorten SECONDS or --optimal",
            );
        }
        let shortens = self.shorten.is_some();
        self.batch.run(chosen, shortens, |task| self.work(task))
    }

    fn work(&self, task: &Task) -> Finding {
        let options = task
            .options(self.batch.time_limit)
            .strategy(match self.strategy {
                Search::Auto => Strategy::Auto,
                Search::Pull => Strategy::Pull,
            });
        let search = if self.optimal { shortest } else { solve };
        let first = match search(task.level, &options) {
            Outcome::Solvable(first) => first,
            Outcome::Unsolvable(proof) => return Finding::Unsolvable(proof),
            Outcome::Unknown(limit) => return Finding::Stopped(limit),
        };
        // `solve` proves only pushes. Shortening keeps a proof true, even without time to repeat it.
        let is_proved = first.is_optimal() && (self.optimal || self.batch.by == Measure::Pushes);
        let shorter = self
            .shorten
            .and_then(|time| task.shorten(first.lurd(), time).ok());
        Finding::Solved {
            optimal: is_proved || shorter.as_ref().is_some_and(|best| best.is_optimal()),
            moves: shorter.unwrap_or(first).lurd().clone(),
            given: None,
        }
    }
}
