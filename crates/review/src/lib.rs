//! Reviews a level for its author: what it does not need, where a solution takes the long way, and
//! which small changes make it harder. Everything that is reported has been proved. This crate
//! does no I/O.
//!
//! ```
//! use sokoban_engine::{Level, Point};
//! use sokoban_review::{Limits, review};
//!
//! let level = Level::from_xop("#######\n#PX O #\n#######\n")?;
//! let review = review(&level, &Limits::default());
//! assert_eq!(review.spare_floor, [Point::new(5, 1)]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod limits;
mod pushes;
mod short_cut;
mod spare;
mod suggest;

pub use limits::Limits;
pub use short_cut::ShortCut;
pub use sokoban_generator::Change;
pub use spare::{Review, review};
pub use suggest::{Suggestion, Wish, suggest};
