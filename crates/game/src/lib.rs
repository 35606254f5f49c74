//! The terminal game. [`main`] is `my_sokoban`.
//!
//! `cli` starts one of the `modes`, a `duel` or the menu. The menu's `app` is a stack of `screens`,
//! built from the parts in `ui` and drawn with the themes in `look`. `library` loads levels and
//! `assist` finds hints. `progress`, `settings` and `unsent` hold what is stored between runs.

mod app;
mod assist;
mod background;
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
