//! Makes a solution shorter by either measure, and proves it shortest where it can.
//!
//! Start at `worker`, which shares the work among `descent`, `rival` and `provers`.

mod anchors;
mod best;
mod descent;
mod neighbours;
mod path;
mod provers;
mod rival;
mod search;
mod steps;
mod stretch;
mod vicinity;
mod worker;

use std::time::Instant;

use sokoban_engine::{Level, Lurd, ReplayError};

use crate::board::{Obstacles, Way, on_sized_board, scramble};
use crate::budget::Budget;
use crate::measure::{Cost, PUSH};
use crate::proof::playable_layout;
use crate::spell::spell_out;
use crate::threads::{side_by_side, usable_threads};
use crate::{Limit, Measure, Options, Outcome, Solution, Strategy, replay_own, solve_within};
use best::Best;
use path::Path;
use worker::Worker;

/// What most of the work goes into.
#[derive(Clone, Copy, PartialEq)]
enum Aim {
    Length,
    Proof,
}

/// Improves `solution` by the [measure](Options::by) of `options`, and never returns a longer one.
/// It works until a limit is reached, or the measured count is proved fewest and the other has
/// stopped falling. A cancel returns the best so far.
///
/// Fails only if `solution` does not win the level.
pub fn shorten(level: &Level, solution: &Lurd, options: &Options) -> Result<Solution, ReplayError> {
    shorten_reporting(level, solution, options, |_, _| {})
}

/// As [`shorten`], and calls `report` with the pushes and the moves of each shorter solution.
pub fn shorten_reporting(
    level: &Level,
    solution: &Lurd,
    options: &Options,
    report: impl Fn(usize, usize) + Sync,
) -> Result<Solution, ReplayError> {
    let budget = &Budget::new(options);
    let given = Solution::replayed(level, solution, false)?;
    Ok(improve(level, given, Aim::Length, options, budget, &report).0)
}

/// Searches for a solution whose [measured](Options::by) count is proved fewest. Of those it
/// returns the shortest by the other count, unless proving that too takes more than about half a
/// second's work.
pub fn shortest(level: &Level, options: &Options) -> Outcome {
    let budget = &Budget::new(options);
    let first = match (options.measure, options.strategy) {
        (Measure::Pushes, Strategy::Auto) => Strategy::Optimal,
        (Measure::Moves, Strategy::Optimal) => Strategy::Auto,
        (_, strategy) => strategy,
    };
    let outcome = solve_within(level, &options.clone().strategy(first), budget);
    let Outcome::Solvable(mut found) = outcome else {
        return outcome;
    };
    found.optimal &= options.measure == Measure::Pushes;
    match improve(level, found, Aim::Proof, options, budget, &|_, _| {}) {
        (solution, _) if solution.optimal => Outcome::Solvable(solution),
        (_, limit) => Outcome::Unknown(limit),
    }
}

/// The best solution, which may be the given one, and what ended the work.
fn improve(
    level: &Level,
    given: Solution,
    aim: Aim,
    options: &Options,
    budget: &Budget,
    report: &(dyn Fn(usize, usize) + Sync),
) -> (Solution, Limit) {
    if let Ok(empty) = Solution::replayed(level, &Lurd::default(), true) {
        return (empty, Limit::Work);
    }
    let measure = options.measure;
    let search = || {
        let layout = &playable_layout(level).map_err(|_| Limit::Strategy)?;
        let walls = &Obstacles::new(layout);
        let start = Instant::now();
        let path = Path::of_lurd(layout, given.lurd(), measure, budget)?;
        // Spelling out the result takes about as long as measuring this one did.
        let budget = budget.leaving(2 * start.elapsed());
        let proved = path.pushes.len() as Cost * PUSH;
        let report = |cost| {
            let (pushes, moves) = measure.counts(cost);
            report(pushes, moves);
        };
        let best = &Best::new(path, &report);
        best.raise_bound(if given.optimal { proved } else { 0 });
        let threads = usable_threads(options.threads);
        let limits = side_by_side(threads, &budget, &best.settled, |thread, budget| {
            let ways: &[Way] = match (aim, thread) {
                _ if threads == 1 => &[Way::Push, Way::Pull],
                (_, 0) => &[Way::Push],
                (_, 1) => &[Way::Pull],
                _ => &[],
            };
            let worker = Worker {
                layout,
                walls,
                best,
                measure,
                aim,
                ways,
                seed: scramble(options.seed) ^ thread as u64,
                budget,
            };
            on_sized_board(layout, worker)
        });
        // A cancel must not lose the result, so this last step has no limit.
        let unlimited = Budget::new(&Options::default());
        let lurd = spell_out(layout, walls, &best.path().moves(layout), &unlimited)?;
        Ok((replay_own(level, &lurd, best.is_optimal())?, limits[0]))
    };
    search().unwrap_or_else(|limit| (given, limit))
}
