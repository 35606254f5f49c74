//! The map service: a REST API over SQLite, and the workers that verify maps.
//!
//! `http` and `jobs` use `store`, which holds all the SQL. The JSON types are `sokoban_wire`'s.

mod allocator;
mod app;
mod config;
mod duels;
mod gate;
mod http;
mod jobs;
mod metrics;
mod operator;
mod picture;
mod quota;
mod run;
mod secrets;
mod starter;
mod store;

// Only the `sokoban-server` of the same release calls these, since they take sqlx's and
// rust-embed's types and that release's migrations.
#[doc(hidden)]
pub use {config::Embedded, run::main};
