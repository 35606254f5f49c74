//! The terminal game. [`Play`] is the state of one map in play and [`PlayScreen`] draws it; other
//! programs can embed the pair. [`main`] is `my_sokoban` itself.

mod board;
mod cli;
mod keys;
mod play;
mod screen;
mod single;
mod summary;

pub use board::Board;
pub use cli::main;
pub use keys::Action;
pub use play::{Outcome, Play};
pub use screen::PlayScreen;
