//! The `sokoban` command, run as a user runs it.

mod accounts;
mod check;
mod collections;
mod corpus;
mod exact_levels;
mod faulty_service;
mod generate;
mod losses;
mod lost_replies;
mod mock;
mod offline;
mod older_service;
mod optimize;
mod private;
mod program;
mod proxies;
mod review;
mod revisions;
mod search;
mod service;
mod solutions;
mod solve;
mod submit;
mod transport;
mod user;
mod verify;
