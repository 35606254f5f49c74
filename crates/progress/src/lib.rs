//! What the local players have done, keyed by puzzle. The game and the command line share it.
//!
//! [`Progress`] is the content, which only a [`Change`] or an [`Import`] alters, and
//! [`ProgressFile`] stores it.

mod bests;
mod board;
mod effort;
mod file;
mod import;
mod level_file;
mod model;
mod puzzle;
mod record;
mod route;

pub use bests::Bests;
pub use effort::Effort;
pub use file::{Lock, ProgressFile, Stored};
pub use import::{Fate, Import, ReportLine};
pub use level_file::{LevelFile, title_of};
pub use model::{Change, Progress, Standing, score};
pub use puzzle::{Credit, Puzzle, Source};
