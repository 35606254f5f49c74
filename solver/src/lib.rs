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

mod breadth_first;
mod options;
mod outcome;

pub use options::{Cancel, Options, Strategy};
pub use outcome::{Limit, Outcome, Proof, Solution};

use sokoban_engine::Level;

/// Searches until there is a verdict or a limit is reached. With one thread and no time limit,
/// the same call always gives the same outcome.
pub fn solve(level: &Level, options: &Options) -> Outcome {
    breadth_first::search(level, options)
}
