//! Working through the levels of a file, which `solve` and `optimize` share: limits, progress,
//! results, the SOK file and Ctrl-C.

mod interrupt;
mod line;
mod saving;
mod summary;

use std::path::PathBuf;
use std::process::ExitCode;
use std::time::{Duration, Instant};

use indicatif::ProgressBar;
use sokoban_difficulty::{Limits, rate_within};
use sokoban_engine::{Level, Lurd, ReplayError, count};
use sokoban_files::file_name;
use sokoban_formats::Entry;
use sokoban_program::{exit_after, note, print, print_line};
use sokoban_solver::{Measure, Options, Solution, shorten_reporting};

use crate::difficulty::Difficulty;
use crate::input::Chosen;
use crate::output::{label, length, print_json};
use crate::values;
use interrupt::Interrupt;
pub(super) use line::Finding;
use line::{Line, Verdict};
use saving::SolutionFile;
use summary::{Summary, progress_bar};

#[derive(clap::Args)]
pub(super) struct Batch {
    /// The count to minimise; the other breaks ties
    #[arg(long, value_name = "COUNT", default_value = "pushes", value_parser = values::measure())]
    pub(super) by: Measure,
    /// Stop working on a level after this long; `inf` never does
    #[arg(long, value_name = "SECONDS", default_value = "60", value_parser = values::seconds)]
    pub(super) time_limit: Duration,
    /// Use no more memory than this
    #[arg(long, value_name = "MIB", default_value = "1024", value_parser = values::positive)]
    memory_limit: usize,
    /// Search on up to this many threads
    #[arg(long, value_name = "N", default_value = "1", value_parser = values::positive)]
    threads: usize,
    /// Another number gives another search of the same level
    #[arg(long, value_name = "N", default_value = "0")]
    seed: u64,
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

/// One valid level to work on.
pub(super) struct Task<'a> {
    pub(super) level: &'a Level,
    pub(super) entry: &'a Entry,
    options: &'a Options,
    bar: &'a ProgressBar,
    label: &'a str,
}

impl Task<'_> {
    /// The flags' limits, with this much time.
    pub(super) fn options(&self, time: Duration) -> Options {
        self.options.clone().time_limit(time)
    }

    /// Shortens `moves`, and shows each new length.
    pub(super) fn shorten(&self, moves: &Lurd, time: Duration) -> Result<Solution, ReplayError> {
        let show = |pushes, moves| {
            let length = length(pushes, moves, None);
            self.bar.set_message(format!("{}: {length}", self.label));
        };
        show(moves.pushes(), moves.moves());
        shorten_reporting(self.level, moves, &self.options(time), show)
    }
}

impl Batch {
    /// Gives each valid level to `work`. A run that `shortens` shows its progress on one level too.
    pub(super) fn run(
        &self,
        mut chosen: Chosen,
        shortens: bool,
        work: impl Fn(&Task) -> Finding,
    ) -> anyhow::Result<ExitCode> {
        let out = self.out.as_deref();
        let mut file = out
            .map(|path| SolutionFile::create(path, &chosen))
            .transpose()?;
        let interrupt = Interrupt::watch()?;
        let memory = self.memory_limit.saturating_mul(1 << 20);
        let options = &Options::default()
            .by(self.by)
            .seed(self.seed)
            .memory_limit(memory)
            .threads(self.threads)
            .cancel_on(interrupt.signal());
        let is_collection = chosen.len() > 1;
        let mut summary = Summary::default();
        let bar = &progress_bar(chosen.len(), shortens);
        let mut printed = Ok(());
        for (index, number) in (0..chosen.len()).zip(chosen.first..) {
            let entry = &mut chosen.collection.entries[index];
            let label = &label(number, entry.title());
            let solved = summary.count(Verdict::Solvable);
            bar.set_message(format!("{solved} solved, at {label}"));
            let (start, level) = (Instant::now(), entry.level());
            let finding = match &level {
                Ok(level) => work(&Task {
                    level,
                    entry,
                    options,
                    bar,
                    label,
                }),
                Err(fault) => Finding::Invalid(fault.clone()),
            };
            if interrupt.signal().is_cancelled() && finding.solution().is_none() {
                break;
            }
            let mut line = Line::new(number, entry.title(), &finding, self.by, start.elapsed());
            let won = finding.solution().and(level.ok());
            let rated = || rate(&won?, label, memory, bar);
            line.difficulty = self.difficulty.then(rated);
            summary.add(&line);
            bar.inc(1);
            if let Some((file, solution)) = file.as_mut().zip(finding.solution()) {
                *entry = entry.clone().with_solution(solution);
                file.save_if_due(&chosen)?;
            }
            printed = bar.suspend(|| self.report(&line, is_collection));
            // What has been found is still saved.
            if printed.is_err() || interrupt.signal().is_cancelled() {
                break;
            }
        }
        bar.finish_and_clear();
        if let Some((file, path)) = file.as_mut().zip(out) {
            file.save(&chosen)?;
            if printed.is_ok() {
                let solutions = count(summary.count(Verdict::Solvable), "solution", "solutions");
                note(format_args!("wrote {solutions} to {}", file_name(path)));
            }
        }
        if is_collection && !self.json && printed.is_ok() {
            printed = print(format!("\n{}", summary.table())).map_err(Into::into);
        }
        interrupt.pass_on()?;
        exit_after(printed, summary.exit_code())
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
}

/// Says so if the level cannot be rated in `memory` bytes.
fn rate(level: &Level, label: &str, memory: usize, bar: &ProgressBar) -> Option<Difficulty> {
    match rate_within(level, &Limits::default().memory_limit(memory)) {
        Ok(rated) => Some(Difficulty::from(&rated)),
        Err(limit) => {
            bar.suspend(|| {
                note(format!(
                    "{label} was not rated: {limit}. Raise --memory-limit"
                ))
            });
            None
        }
    }
}
