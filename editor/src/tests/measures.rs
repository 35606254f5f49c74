//! The fewest pushes and the fewest moves.

use sokoban_solver::{Limit, Outcome};

use super::*;
use crate::analysis::Analysis;

/// Walking round the wall takes 2 pushes and 10 moves. Pushing the box away first takes 4 and 8.
const FORK: &str = "########/# OPX  #/#  #   #/#      #/##    ##/########";

#[test]
fn both_are_shown_and_either_is_replayed() {
    let mut author = Author::of(FORK);
    author.settle().sees("2 pushes, 10 moves");
    author.sees("4 pushes, 8 moves");
    author.sees("has fewer pushes").sees("has fewer moves");
    for (length, offer) in [("of 10", "moves"), ("of 8", "pushes"), ("of 10", "moves")] {
        author.keys("s").sees(&format!("move 0 {length}"));
        author.sees(&format!("S  watch the fewest {offer}"));
    }
    assert_eq!(author.keys("⎋").board(), FORK);
}

#[test]
fn a_solution_with_the_fewest_of_both_is_shown_once() {
    let mut author = Author::of(CORRIDOR);
    let screen = author.settle().sees("or moves").screen();
    assert_eq!(screen.matches("2 pushes, 2 moves").count(), 1);
    author.keys("s→s").sees("move 0 of 2");
    author.does_not_see("watch the");
}

#[test]
fn the_authors_win_is_shortened_where_the_solver_gives_up() {
    let mut author = Author::of("#######/#PXO  #/#     #/#######");
    let job = author.keys("^t↓↑→\n").job();
    job.search(&Cancel::default(), |analysis| {
        let analysis = match analysis {
            Analysis::Verdict(_) => Analysis::Verdict(Outcome::Unknown(Limit::Time)),
            other => other,
        };
        let message = Message::Analysis(job.job_id, analysis);
        author.editor.update(Event::Message(message));
    });
    author.sees(" 1 push, 1 move ");
    author.sees("yours: 1 push, 3 moves");
    assert_eq!(author.proofs(), ["new map: duR"]);
}

#[test]
fn an_edit_forgets_both() {
    let mut author = Author::of(FORK);
    author.settle().keys("↓→#").does_not_see("pushes");
}
