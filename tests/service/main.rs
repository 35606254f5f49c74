//! The real `sokoban-server`, over HTTP and on real SQLite files.

mod browsing;
mod errors;
mod lifecycle;
mod support;
mod uploads;
mod verification;
