//! Small pieces of text.

use std::fmt::Display;

use sokoban_engine::{Lurd, count};
use sokoban_solver::Measure;

/// `2 pushes, 5 moves`.
pub(crate) fn length(solution: &Lurd) -> String {
    let pushes = count(solution.pushes(), "push", "pushes");
    format!("{pushes}, {}", count(solution.moves(), "move", "moves"))
}

/// What a measure counts first.
pub(crate) fn counted(measure: Measure) -> &'static str {
    match measure {
        Measure::Pushes => "pushes",
        Measure::Moves => "moves",
    }
}

/// An error and its causes as a sentence.
pub(crate) fn sentence(error: impl Display) -> String {
    let text = format!("{error:#}");
    let mut rest = text.trim_end_matches('.').chars();
    let first = rest.next().into_iter().flat_map(char::to_uppercase);
    first.chain(rest).chain(['.']).collect()
}
