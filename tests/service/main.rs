//! The real `sokoban-server`, over HTTP and on real SQLite files.

mod access;
mod accounts;
mod browsing;
mod collections;
mod errors;
mod lifecycle;
mod players;
mod reading;
mod support;
mod uploads;
mod verification;
