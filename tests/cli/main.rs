//! The `sokoban` command, run as a user runs it.

mod check;
mod corpus;
mod faulty_service;
mod generate;
mod mock;
mod program;
mod service;
mod solve;
mod user;
mod verify;
