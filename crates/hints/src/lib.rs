//! Hints for a game in progress: the next push, or how far to undo.
//!
//! ```
//! use sokoban_engine::{Direction, Game, Level, Point};
//! use sokoban_hints::{Advice, Plans};
//! use sokoban_solver::Options;
//!
//! let game = Game::new(&Level::from_xop("######\n#PX O#\n######\n")?);
//! let options = Options::default();
//! let hint = Plans::default().search(&game, &options, &options);
//! assert_eq!(hint.advice, Advice::Push(Point::new(2, 1), Direction::Right));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod hash;
mod plans;
#[cfg(test)]
mod tests;

pub use hash::BoxesHash;
pub use plans::{Advice, Hint, Plans};
