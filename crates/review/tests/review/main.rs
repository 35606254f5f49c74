//! The review, on levels small enough to check by eye or by breadth-first search.

mod against_brute_force;
mod findings;
mod suggestions;

use sokoban_engine::{Draft, Level};

/// A level on one line, with `/` between its rows.
fn level(text: &str) -> Level {
    let draft = Draft::from_text(&text.replace('/', "\n"));
    draft.to_level().unwrap()
}
