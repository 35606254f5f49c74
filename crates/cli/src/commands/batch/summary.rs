//! The totals of a run over a collection, and the bar that shows it going.

use std::time::Duration;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use super::line::{Line, Verdict};
use crate::table::table;

const UNSOLVABLE: u8 = 1;
const UNKNOWN: u8 = 2;

/// How often the bar is redrawn, so that its clock moves while one level takes minutes.
const TICK: Duration = Duration::from_millis(250);

#[derive(Default)]
pub(super) struct Summary {
    totals: [Totals; Verdict::ALL.len()],
}

#[derive(Default)]
struct Totals {
    levels: Vec<usize>,
    pushes: usize,
    moves: usize,
    seconds: f64,
}

impl Summary {
    pub(super) fn add(&mut self, line: &Line) {
        let totals = &mut self.totals[line.verdict as usize];
        totals.levels.push(line.level);
        totals.pushes += line.pushes.unwrap_or(0);
        totals.moves += line.moves.unwrap_or(0);
        totals.seconds += line.seconds;
    }

    pub(super) fn count(&self, verdict: Verdict) -> usize {
        self.totals[verdict as usize].levels.len()
    }

    pub(super) fn exit_code(&self) -> u8 {
        if self.count(Verdict::Unsolvable) > 0 {
            UNSOLVABLE
        } else if self.count(Verdict::Unknown) + self.count(Verdict::Invalid) > 0 {
            UNKNOWN
        } else {
            0
        }
    }

    pub(super) fn table(&self) -> String {
        let rows = Verdict::ALL.into_iter().zip(&self.totals);
        let rows = rows
            .filter(|(verdict, totals)| *verdict != Verdict::Invalid || !totals.levels.is_empty());
        let rows = rows.map(|(verdict, totals)| {
            let if_solved = |total: usize| match verdict {
                Verdict::Solvable => total.to_string(),
                _ => String::new(),
            };
            [
                verdict.word().to_owned(),
                totals.levels.len().to_string(),
                if_solved(totals.pushes),
                if_solved(totals.moves),
                format!("{:.2}", totals.seconds),
                ranges(&totals.levels),
            ]
        });
        let headings = [
            "status", ">levels", ">pushes", ">moves", ">seconds", "which",
        ];
        table(headings, &rows.collect::<Vec<_>>())
    }
}

/// Level numbers as ranges: `1-3, 7`.
fn ranges(numbers: &[usize]) -> String {
    let runs = numbers.chunk_by(|number, next| number + 1 == *next);
    let runs = runs.map(|run| match run {
        [first, .., last] => format!("{first}-{last}"),
        _ => run[0].to_string(),
    });
    runs.collect::<Vec<_>>().join(", ")
}

/// A bar on standard error. It shows only on a terminal, and only for several levels or
/// when a solution is being shortened.
pub(super) fn progress_bar(levels: usize, shortens: bool) -> ProgressBar {
    let bar = ProgressBar::new(levels as u64).with_finish(ProgressFinish::AndClear);
    if levels == 1 && !shortens || bar.is_hidden() {
        return ProgressBar::hidden();
    }
    let style = ProgressStyle::with_template(match levels {
        1 => "{elapsed_precise} {wide_msg}",
        _ => "[{bar:24}] {pos}/{len} {elapsed_precise} {wide_msg}",
    });
    bar.set_style(style.expect("the template is valid").progress_chars("#>-"));
    bar.enable_steady_tick(TICK);
    bar
}
