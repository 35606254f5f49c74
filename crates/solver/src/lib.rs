//! Finds a solution to a Sokoban level, or proves that there is none.
//!
//! ```
//! use sokoban_engine::Level;
//! use sokoban_solver::{Options, Outcome, solve};
//!
//! let level = Level::from_xop("######\n#PX O#\n######\n")?;
//! let Outcome::Solvable(solution) = solve(&level, &Options::default()) else { panic!() };
//! assert_eq!(solution.lurd().to_string(), "RR");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

// Start at `portfolio`, which runs the strategies in turns. Words used inside the crate:
//
// - goal: a storage location.
// - target: where one direction of search takes the boxes. Pushing, these are the goals; pulling,
//   the squares that the boxes start on.
// - problem: the level as one direction of search sees it.
// - lane: a strategy that the portfolio can pause after any step.
// - trip: one box taken any distance while the others stand still.
// - tick: the unit in which work is counted, roughly ten nanoseconds.

mod arena;
mod astar;
mod bipartite;
mod board;
mod budget;
mod deadlock;
mod delivery;
mod distances;
mod fess;
mod matching;
mod options;
mod outcome;
mod plan;
mod portfolio;
mod position;
mod problem;
mod progress;
mod proof;
mod roots;
mod shorten;
mod spell;
#[cfg(test)]
mod tests;
mod tree;
mod walk;

pub use options::{Cancel, Options, Strategy};
pub use outcome::{Limit, Outcome, Solution};
pub use proof::Proof;

use std::time::Instant;

use sokoban_engine::{Level, Lurd, ReplayError};

use board::Obstacles;
use budget::Budget;
use portfolio::{Portfolio, Verdict, run_on_threads};
use shorten::{Shortener, single_pushes};
use spell::spell_out;

/// Searches until there is a verdict or a limit is reached. With one thread and no time limit,
/// the same call always gives the same outcome.
pub fn solve(level: &Level, options: &Options) -> Outcome {
    let budget = &Budget::new(options);
    if let Ok(solution) = Solution::replayed(level, &Lurd::default(), true) {
        return Outcome::Solvable(solution);
    }
    let layout = &match proof::playable_layout(level) {
        Ok(layout) => layout,
        Err(proof) => return Outcome::Unsolvable(proof),
    };
    let walls = &Obstacles::new(layout);
    let portfolio = Portfolio {
        layout,
        walls,
        strategy: options.strategy,
        thread: 0,
        budget,
    };
    match run_on_threads(portfolio, options.threads) {
        Verdict::Solved { moves, at_least } => spell_out(layout, walls, &moves, budget)
            .and_then(|lurd| replay_own(level, &lurd, lurd.pushes() <= at_least as usize))
            .map_or_else(Outcome::Unknown, Outcome::Solvable),
        Verdict::Proved(proof) => Outcome::Unsolvable(proof),
        Verdict::Stopped(limit) => Outcome::Unknown(limit),
    }
}

/// Improves `solution` until a limit is reached or its pushes are proved fewest. The result has
/// fewer pushes, or as many and no more moves. It runs on one thread, whatever the strategy.
///
/// Fails only if `solution` does not win the level.
pub fn shorten(level: &Level, solution: &Lurd, options: &Options) -> Result<Solution, ReplayError> {
    let budget = &Budget::new(options);
    let given = Solution::replayed(level, solution, false)?;
    if let Ok(solution) = Solution::replayed(level, &Lurd::default(), true) {
        return Ok(solution);
    }
    let Ok(layout) = &proof::playable_layout(level) else {
        return Ok(given);
    };
    let walls = &Obstacles::new(layout);
    let moves = single_pushes(level, layout, given.lurd());
    // On a large map, spelling out the result takes a while. A dry run tells how long.
    let start = Instant::now();
    let _ = spell_out(layout, walls, &moves, budget);
    let improving = budget.leaving(2 * start.elapsed());
    let (moves, optimal) = Shortener::new(layout, walls, &moves, &improving).run();
    let length = |solution: &Solution| (solution.lurd().pushes(), solution.lurd().moves());
    let shorter =
        spell_out(layout, walls, &moves, budget).and_then(|lurd| replay_own(level, &lurd, optimal));
    Ok(shorter
        .ok()
        .filter(|shorter| length(shorter) <= length(&given))
        .unwrap_or(given))
}

/// Moves that do not win would be a fault in the solver. Tests stop on it; users get "unknown".
fn replay_own(level: &Level, moves: &Lurd, optimal: bool) -> Result<Solution, Limit> {
    let solution = Solution::replayed(level, moves, optimal);
    debug_assert!(
        solution.is_ok(),
        "the solver's own moves fail: {solution:?}"
    );
    solution.map_err(|_| Limit::Strategy)
}
