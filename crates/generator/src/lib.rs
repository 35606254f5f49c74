//! Makes new maps of a chosen size and difficulty.
//!
//! ```
//! use sokoban_difficulty::Label;
//! use sokoban_generator::{Request, generate};
//!
//! let map = generate(&Request::new(7).size(8, 7).difficulty(Label::Easy))?;
//! assert_eq!(map.difficulty.label, Label::Easy);
//! assert!(map.level.verify(&map.solution).is_ok());
//! # Ok::<(), sokoban_generator::Error>(())
//! ```

mod candidate;
mod change;
mod climb;
mod error;
mod flaws;
mod layout;
mod request;
mod trim;

pub use candidate::solve_briefly;
pub use change::Change;
pub use error::Error;
pub use request::Request;

use sokoban_difficulty::Difficulty;
use sokoban_engine::{Level, Lurd};

/// A new map.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Generated {
    /// The map. It has no warnings, and can be written as XOP unless the request
    /// [allows otherwise](Request::allow_covered_storages).
    pub level: Level,
    /// Moves that win it.
    pub solution: Lurd,
    /// What [`sokoban_difficulty::rate`] says of it.
    pub difficulty: Difficulty,
}

/// Makes a map, on the calling thread.
pub fn generate(request: &Request) -> Result<Generated, Error> {
    request.check()?;
    let mut climber = climb::Climber::new(request);
    loop {
        if let Some(map) = climber.climb()? {
            return Ok(map);
        }
    }
}
