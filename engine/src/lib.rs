//! Sokoban maps, rules and solutions. This crate does no I/O.
//!
//! A [`Draft`] is anything an editor can hold. Validating it gives a [`Report`] and, when there
//! is no error, a [`Level`], which a [`Game`] plays.
//!
//! The rules of the game fix [`Tile`], [`Direction`], [`Point`], [`Step`] and [`Status`], so they
//! will not grow. Errors and diagnostics may.
//!
//! ```
//! use sokoban_engine::{Level, Lurd};
//!
//! let level = Level::from_xop("######\n#PX O#\n######\n")?;
//! let solution = level.verify(&"2r".parse::<Lurd>()?)?;
//! assert_eq!(solution.to_string(), "RR");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod canonical;
mod cells;
mod draft;
mod fit;
mod game;
mod geometry;
mod level;
mod lossless;
mod lurd;
mod regions;
mod replay;
mod report;
mod routes;
mod symmetry;
mod text;
mod tile;
mod validate;
mod walks;
mod warnings;
mod xop;

pub use cells::CellSet;
pub use draft::Draft;
pub use game::{Blocked, Game, Status};
pub use geometry::{Direction, Point};
pub use level::Level;
pub use lossless::{Grid, NotCovered};
pub use lurd::{Lurd, LurdError, MAX_MOVES, Step, unfold_run_lengths};
pub use replay::ReplayError;
pub use report::{Code, Diagnostic, InvalidMap, Report};
pub use routes::{BoxRoutes, RouteCost, RouteSearch};
pub use symmetry::Symmetry;
pub use text::{count, printable};
pub use tile::Tile;
pub use walks::Walks;
pub use xop::{MAX_FILE_BYTES, MAX_SIDE, check_xop, decode_xop, normalize_xop};
