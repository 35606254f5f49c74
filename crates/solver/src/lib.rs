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
// - opening: the first part of a search, in which only the lanes that suit easy levels run.
// - trip: one box taken any distance while the others stand still.
// - tick: the unit in which work is counted, roughly ten nanoseconds.

mod arena;
mod astar;
mod bipartite;
mod board;
mod budget;
mod climb;
mod deadlock;
mod delivery;
mod distances;
mod fess;
mod inspection;
mod matching;
mod measure;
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
mod sprint;
#[cfg(test)]
mod tests;
mod threads;
mod tree;
mod walk;

pub use measure::Measure;
pub use options::{Cancel, Options, Strategy};
pub use outcome::{Limit, Outcome, Solution};
pub use proof::Proof;
pub use shorten::{shorten, shorten_reporting, shortest};

use sokoban_engine::{Level, Lurd};

use board::{Obstacles, scramble};
use budget::Budget;
use portfolio::{Portfolio, Role, Verdict, run_on_threads};
use spell::spell_out;

/// Rises with each release that decides levels which the one before could not. Store it beside an
/// "unknown", to know when to search again.
pub const STRENGTH: u32 = 2;

/// Searches until there is a verdict or a limit is reached. With one thread and no time limit,
/// the same call always gives the same outcome.
pub fn solve(level: &Level, options: &Options) -> Outcome {
    solve_within(level, options, &Budget::new(options))
}

fn solve_within(level: &Level, options: &Options, budget: &Budget) -> Outcome {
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
        // Threads take the numbers that follow, so neighbouring seeds must lie far apart.
        seed: (scramble(options.seed) ^ scramble(0)) as u32,
        role: Role::Alone,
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

/// Moves that do not win would be a fault in the solver. Tests stop on it; users get "unknown".
fn replay_own(level: &Level, moves: &Lurd, optimal: bool) -> Result<Solution, Limit> {
    let solution = Solution::replayed(level, moves, optimal);
    debug_assert!(
        solution.is_ok(),
        "the solver's own moves fail: {solution:?}"
    );
    solution.map_err(|_| Limit::Strategy)
}
