//! The terminal game. [`Play`] is the state of one map in play and [`PlayScreen`] draws it; other
//! programs can embed the pair. [`main`] is `my_sokoban` itself.
//!
//! The full game is an `app`: a stack of `screens`, made of `ui` parts and drawn in a `look`. They
//! choose from the `library`, think with `assist`, and remember through `progress` and `settings`.

mod app;
mod assist;
mod board;
mod cli;
mod duel;
mod keys;
mod library;
mod look;
mod modes;
mod play;
mod progress;
mod screen;
mod screens;
mod settings;
mod summary;
mod ui;

pub use app::Editor;
pub use board::Board;
pub use cli::main;
pub use keys::Action;
pub use play::{Outcome, Play};
pub use screen::PlayScreen;
