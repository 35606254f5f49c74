//! Shortening a map's solutions.

use std::time::Instant;

use sokoban_engine::{Level, Lurd, ReplayError};
use sokoban_solver::{Measure, Options, shorten};
use sokoban_wire::Prover;

use crate::store::Solved;

/// Shortens by pushes and then by moves, each within the limits of `options` and both by the
/// `deadline`. `by_moves` is the best known by moves, if that is another solution.
pub(super) fn polish(
    level: &Level,
    by_pushes: &Lurd,
    by_moves: Option<Lurd>,
    options: &Options,
    deadline: Option<Instant>,
) -> Result<Solved, ReplayError> {
    // Gives the solution and whether it is optimal. The time left is shared by `searches`.
    let improve = |known: &Lurd, measure, searches: u32| {
        let mut options = options.clone().by(measure);
        match deadline.map(|end| end.checked_duration_since(Instant::now())) {
            Some(Some(left)) => options = options.time_limit(left / searches),
            Some(None) => return Ok((known.clone(), false)),
            None => {}
        }
        shorten(level, known, &options).map(|found| (found.lurd().clone(), found.is_optimal()))
    };
    let (pushes, has_fewest_pushes) = improve(by_pushes, Measure::Pushes, 2)?;
    let is_shorter = |known: &Lurd| Measure::Moves.length(known) < Measure::Moves.length(&pushes);
    let by_moves = by_moves.filter(is_shorter);
    let start = by_moves.as_ref().unwrap_or(&pushes);
    let (moves, has_fewest_moves) = improve(start, Measure::Moves, 1)?;

    // The search by moves may also have lowered the pushes.
    let both = [pushes, moves];
    let mut solved = Solved::best_of(&both, Prover::Solver).expect("there are two solutions");
    solved.by_pushes.optimal = has_fewest_pushes;
    solved.by_moves.optimal = has_fewest_moves;
    Ok(solved)
}
