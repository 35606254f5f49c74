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

mod arena;
mod astar;
mod board;
mod budget;
mod course;
mod deadlock;
mod distances;
mod matching;
mod options;
mod outcome;
mod portfolio;
mod proof;
mod roots;
mod tree;
mod walk;

pub use options::{Cancel, Options, Strategy};
pub use outcome::{Limit, Outcome, Solution};
pub use proof::Proof;

use sokoban_engine::{Level, Lurd};

use board::{Layout, Obstacles};
use budget::Budget;
use portfolio::Verdict;

/// Searches until there is a verdict or a limit is reached. With one thread and no time limit,
/// the same call always gives the same outcome.
pub fn solve(level: &Level, options: &Options) -> Outcome {
    let budget = Budget::new(options);
    if let Some(solution) = Solution::replayed(level, &Lurd::default(), true) {
        return Outcome::Solvable(solution);
    }
    let layout = match Layout::new(level) {
        Ok(layout) => layout,
        Err(proof) => return Outcome::Unsolvable(proof),
    };
    let walls = Obstacles::new(&layout);
    match portfolio::run(&layout, &walls, options.strategy, &budget) {
        Verdict::Solved { moves, optimal } => {
            let lurd = walk::spell_out(&layout, &walls, &moves);
            let solution = lurd.and_then(|lurd| Solution::replayed(level, &lurd, optimal));
            debug_assert!(
                solution.is_some(),
                "a search returned moves that do not win"
            );
            solution.map_or(Outcome::Unknown(Limit::Strategy), Outcome::Solvable)
        }
        Verdict::Proved(proof) => Outcome::Unsolvable(proof),
        Verdict::Stopped(limit) => Outcome::Unknown(limit),
    }
}
