//! The real `sokoban-server`, over HTTP and on real SQLite files.

mod access;
mod accounts;
mod bests;
mod browsing;
mod collections;
mod connections;
mod corpus;
mod covered;
mod credit;
mod durability;
mod errors;
mod guests;
mod help;
mod ignored;
mod lifecycle;
mod limits;
mod openapi;
mod operation;
mod players;
mod plays;
mod reading;
mod site;
mod solution_files;
mod support;
mod uploads;
mod verification;
