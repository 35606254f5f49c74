//! `sokoban solve`.

mod line;
mod saving;
mod summary;

use std::path::PathBuf;
use std::process::ExitCode;
use std::time::{Duration, Instant};

use sokoban_engine::{Level, Lurd};
use sokoban_formats::Entry;
use sokoban_program::{count, exit_after, file_name, note, print, print_line};
use sokoban_solver::{Options, Outcome, Solution, Strategy, shorten, solve};

use crate::input::Levels;
use crate::output::{label, print_json};
use crate::values;
use line::{Difficulty, Line, Verdict};
use saving::SolutionFile;
use summary::{Summary, progress_bar};

/// Find a solution, or prove that there is none
#[derive(clap::Args)]
#[command(after_help = "Exits 0 if every level is solved, else 1 if any is unsolvable, else 2.")]
pub(crate) struct Solve {
    #[command(flatten)]
    levels: Levels,
    /// Give up on a level after this long; `inf` never does
    #[arg(long, value_name = "SECONDS", default_value = "60", value_parser = values::seconds)]
    time_limit: Duration,
    /// Give up on a level that needs more memory than this
    #[arg(long, value_name = "MIB", default_value = "1024", value_parser = values::positive)]
    memory_limit: usize,
    /// Search on up to this many threads
    #[arg(long, value_name = "N", default_value = "1", value_parser = values::positive)]
    threads: usize,
    /// Accept only a solution with the fewest pushes
    #[arg(long)]
    optimal: bool,
    /// Which search to run
    #[arg(long, value_enum, default_value_t)]
    strategy: Search,
    /// Then spend up to this long on making each solution shorter
    #[arg(long, value_name = "SECONDS", value_parser = values::seconds)]
    shorten: Option<Duration>,
    /// Rate each solved level from 0 to 100
    #[arg(long)]
    difficulty: bool,
    /// Write the levels and their solutions to this SOK file
    #[arg(long, short, value_name = "PATH")]
    out: Option<PathBuf>,
    /// Print a line of JSON for each level
    #[arg(long)]
    json: bool,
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
        let mut chosen = self.levels.load()?;
        let file = self
            .out
            .as_deref()
            .map(|path| SolutionFile::create(path, &chosen));
        let mut file = file.transpose()?;
        let is_collection = chosen.len() > 1;
        let mut summary = Summary::default();
        let bar = progress_bar(chosen.len());
        let mut printed = Ok(());
        for (index, number) in (0..chosen.len()).zip(chosen.first..) {
            let entry = &mut chosen.collection.entries[index];
            let solved = summary.count(Verdict::Solvable);
            bar.set_message(format!(
                "{solved} solved, at {}",
                label(number, entry.title())
            ));
            let (line, solution) = self.attempt(number, entry);
            summary.add(&line);
            bar.inc(1);
            if let Some((file, solution)) = file.as_mut().zip(solution) {
                *entry = entry.clone().with_solution(&solution);
                file.save_if_due(&chosen)?;
            }
            printed = bar.suspend(|| self.report(&line, is_collection));
            if printed.is_err() {
                // What has been found is still saved.
                break;
            }
        }
        bar.finish_and_clear();
        if let Some((file, path)) = file.as_mut().zip(self.out.as_deref()) {
            file.save(&chosen)?;
            if printed.is_ok() {
                let solutions = count(summary.count(Verdict::Solvable), "solution", "solutions");
                note(format_args!("wrote {solutions} to {}", file_name(path)));
            }
        }
        if is_collection && !self.json && printed.is_ok() {
            printed = print(format!("\n{}", summary.table())).map_err(Into::into);
        }
        exit_after(printed, summary.exit_code())
    }

    fn attempt(&self, number: usize, entry: &Entry) -> (Line, Option<Lurd>) {
        let start = Instant::now();
        let (mut line, won) = match entry.level() {
            Ok(level) => {
                let outcome = self.solve(&level);
                let was_optimal = outcome.solution().is_some_and(Solution::is_optimal);
                let outcome = self.shorten(&level, outcome);
                let mut line = Line::new(number, entry.title(), Ok(&outcome), start.elapsed());
                // Shortening never adds a push, so a solution that was proved optimal stays so,
                // even if the time ran out before it was proved again.
                line.optimal |= was_optimal;
                (
                    line,
                    outcome
                        .solution()
                        .map(|found| (level, found.lurd().clone())),
                )
            }
            Err(fault) => (
                Line::new(number, entry.title(), Err(&fault), start.elapsed()),
                None,
            ),
        };
        let (level, solution) = won.unzip();
        line.difficulty = self.difficulty.then(|| level.as_ref().map(Difficulty::of));
        (line, solution)
    }

    fn report(&self, line: &Line, is_collection: bool) -> anyhow::Result<()> {
        if self.json {
            return print_json(line);
        }
        if is_collection {
            print(format!("{}: ", label(line.level, line.title.as_deref())))?;
        }
        Ok(print_line(line.text())?)
    }

    fn limits(&self, time: Duration) -> Options {
        Options::default()
            .time_limit(time)
            .memory_limit(self.memory_limit.saturating_mul(1 << 20))
            .threads(self.threads)
    }

    fn shorten(&self, level: &Level, outcome: Outcome) -> Outcome {
        let asked = self.shorten.zip(outcome.solution());
        let shorter =
            asked.and_then(|(time, found)| shorten(level, found.lurd(), &self.limits(time)).ok());
        shorter.map_or(outcome, Outcome::Solvable)
    }

    fn solve(&self, level: &Level) -> Outcome {
        let start = Instant::now();
        let search = |strategy| {
            let options = self.limits(self.time_limit.saturating_sub(start.elapsed()));
            solve(level, &options.strategy(strategy))
        };
        match (self.strategy, self.optimal) {
            (Search::Auto, false) => search(Strategy::Auto),
            (Search::Auto, true) => search(Strategy::Optimal),
            (Search::Pull, optimal) => match search(Strategy::Pull) {
                Outcome::Solvable(found) if optimal && !found.is_optimal() => {
                    search(Strategy::Optimal)
                }
                outcome => outcome,
            },
        }
    }
}
