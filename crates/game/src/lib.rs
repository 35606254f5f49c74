//! The terminal game. [`main`] is `my_sokoban`.
//!
//! Each way to start it is one of the `modes`. The full game is an `app`: a stack of `screens`, made
//! of `ui` parts and drawn in a `look`. They choose from the `library`, think with `assist`, and
//! remember through `progress`, `settings` and `unsent`.

mod app;
mod assist;
mod cli;
mod duel;
mod library;
mod look;
mod modes;
mod progress;
mod screens;
mod settings;
mod ui;
mod unsent;
mod wording;

pub use cli::main;
