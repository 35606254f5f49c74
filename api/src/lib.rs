//! The map service: a REST API over SQLite, and the workers that verify maps.
//!
//! A request enters through `http`. `files` turns users' level files into maps and back, `jobs`
//! verifies maps, `help` gives hints and quick verdicts, and `store` holds all the SQL. The JSON
//! types are `sokoban_wire`'s.

mod access;
mod allocator;
mod app;
mod backup;
mod config;
mod duels;
mod fields;
mod files;
mod gate;
mod help;
mod http;
mod jobs;
mod metrics;
mod operator;
mod picture;
mod problem;
mod quota;
mod rating;
mod run;
mod secrets;
mod spoilers;
mod starter;
mod store;
mod time;

// Only the `sokoban-server` of the same release calls these, since they take sqlx's and
// rust-embed's types and that release's migrations.
#[doc(hidden)]
pub use {config::Embedded, run::main};
