//! Shortening a map's solutions.

use sokoban_engine::{Level, Lurd, ReplayError};
use sokoban_solver::{Measure, Options, shorten};
use sokoban_wire::Prover;

use crate::store::Solved;

/// Shortens by pushes and then by moves, each within the limits of `options`. `by_moves` is the best
/// known by moves, if that is another solution.
pub(super) fn polish(
    level: &Level,
    by_pushes: &Lurd,
    by_moves: Option<Lurd>,
    options: &Options,
) -> Result<Solved, ReplayError> {
    let pushes = shorten(level, by_pushes, &options.clone().by(Measure::Pushes))?;
    let is_shorter =
        |known: &Lurd| Measure::Moves.length(known) < Measure::Moves.length(pushes.lurd());
    let by_moves = by_moves.filter(is_shorter);
    let start = by_moves.as_ref().unwrap_or(pushes.lurd());
    let moves = shorten(level, start, &options.clone().by(Measure::Moves))?;

    // The search by moves may also have lowered the pushes.
    let both = [pushes.lurd().clone(), moves.lurd().clone()];
    let mut solved = Solved::best_of(&both, Prover::Solver).expect("there are two solutions");
    solved.by_pushes.optimal = pushes.is_optimal();
    solved.by_moves.optimal = moves.is_optimal();
    Ok(solved)
}
