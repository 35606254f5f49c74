//! `sokoban solve`.

use std::process::ExitCode;
use std::time::{Duration, Instant};

use serde::Serialize;
use sokoban_program::print_line;
use sokoban_solver::{Limit, Options, Outcome, Solution, Strategy, solve};

use crate::input::{Entry, Levels};
use crate::output::{length, print_json};
use crate::values;

const UNSOLVABLE: u8 = 1;
const UNKNOWN: u8 = 2;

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
    /// Rate each solved level from 0 to 100
    #[arg(long)]
    difficulty: bool,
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

#[derive(Serialize)]
struct Line<'a> {
    level: usize,
    title: Option<&'a str>,
    status: &'static str,
    solution: Option<String>,
    pushes: Option<usize>,
    moves: Option<usize>,
    optimal: bool,
    seconds: f64,
    reason: Option<String>,
    /// Absent unless asked for, and then null without a solution.
    #[serde(skip_serializing_if = "Option::is_none")]
    difficulty: Option<Option<Difficulty>>,
}

#[derive(Serialize)]
struct Difficulty {
    score: f64,
    label: &'static str,
}

impl Difficulty {
    fn of(entry: &Entry, outcome: &Outcome) -> Option<Self> {
        let rated = sokoban_difficulty::rate(&entry.level, outcome.solution()?.lurd());
        Some(Self {
            score: rated.score,
            label: rated.label.as_str(),
        })
    }
}

impl Solve {
    pub(crate) fn run(&self) -> anyhow::Result<ExitCode> {
        let mut exit = 0;
        for entry in self.levels.load()? {
            let start = Instant::now();
            let outcome = self.solve(&entry);
            let mut line = Line::new(&entry, &outcome, start.elapsed());
            line.difficulty = self.difficulty.then(|| Difficulty::of(&entry, &outcome));
            if self.json {
                print_json(&line)?;
            } else {
                print_line(line.text(&outcome))?;
            }
            match outcome {
                Outcome::Unsolvable(_) => exit = UNSOLVABLE,
                Outcome::Unknown(_) if exit == 0 => exit = UNKNOWN,
                _ => {}
            }
        }
        Ok(ExitCode::from(exit))
    }

    fn solve(&self, entry: &Entry) -> Outcome {
        let start = Instant::now();
        let search = |strategy| {
            let options = Options::default()
                .strategy(strategy)
                .time_limit(self.time_limit.saturating_sub(start.elapsed()))
                .memory_limit(self.memory_limit.saturating_mul(1 << 20))
                .threads(self.threads);
            solve(&entry.level, &options)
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

impl<'a> Line<'a> {
    fn new(entry: &'a Entry, outcome: &Outcome, took: Duration) -> Self {
        let lurd = outcome.solution().map(Solution::lurd);
        Self {
            level: entry.number,
            title: entry.title.as_deref(),
            status: outcome.status(),
            solution: lurd.map(ToString::to_string),
            pushes: lurd.map(|lurd| lurd.pushes()),
            moves: lurd.map(|lurd| lurd.moves()),
            optimal: outcome.solution().is_some_and(Solution::is_optimal),
            seconds: took.as_micros() as f64 / 1e6,
            difficulty: None,
            reason: match outcome {
                Outcome::Solvable(_) => None,
                Outcome::Unsolvable(proof) => Some(proof.to_string()),
                Outcome::Unknown(limit) => Some(limit.to_string()),
            },
        }
    }

    fn text(&self, outcome: &Outcome) -> String {
        let detail = match outcome {
            Outcome::Solvable(solution) => {
                let lurd = solution.lurd();
                let mut summary = length(lurd.pushes(), lurd.moves(), self.optimal);
                if let Some(Some(Difficulty { score, label })) = self.difficulty {
                    summary += &format!(", difficulty {score:.1} ({label})");
                }
                format!("{summary}, found in {:.3} s\n{lurd}", self.seconds)
            }
            Outcome::Unsolvable(proof) => proof.to_string(),
            Outcome::Unknown(limit @ Limit::Time) => format!("{limit}. Raise --time-limit"),
            Outcome::Unknown(limit @ Limit::Memory) => format!("{limit}. Raise --memory-limit"),
            Outcome::Unknown(limit) => limit.to_string(),
        };
        format!("{}: {detail}", self.status)
    }
}
