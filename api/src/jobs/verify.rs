//! What a job does with a map.

use std::time::{Duration, Instant};

use sokoban_engine::{Draft, Level};
use sokoban_solver::{Cancel, Options, Outcome, Solution, Strategy, solve};

use crate::model::Prover;
use crate::store::{Solved, Verdict};

const MEMORY_LIMIT: usize = 512 << 20;

/// The work spent on the fewest pushes once there is a solution. Work rather than time, so that
/// the stored solution, and the score that follows from it, do not depend on the machine.
const OPTIMAL_WORK: u64 = 300_000;

pub(super) fn verify(grid: &str, budget: Duration, cancel: &Cancel) -> Verdict {
    let start = Instant::now();
    let level = match Draft::from_xop(grid).validate().into_level() {
        Ok(level) => level,
        Err(error) => return Verdict::Unknown(format!("the stored map is not valid: {error}")),
    };
    let options = Options::default()
        .memory_limit(MEMORY_LIMIT)
        .cancel_on(cancel);
    match solve(&level, &options.clone().time_limit(budget)) {
        Outcome::Solvable(first) => {
            let options = options.time_limit(budget.saturating_sub(start.elapsed()));
            let best = try_for_optimal(&level, first, options);
            let solved = Solved::new(&level, best.lurd(), best.is_optimal(), Prover::Solver);
            Verdict::Solvable(solved)
        }
        Outcome::Unsolvable(proof) => Verdict::Unsolvable(proof.to_string()),
        Outcome::Unknown(limit) => Verdict::Unknown(limit.to_string()),
    }
}

fn try_for_optimal(level: &Level, first: Solution, options: Options) -> Solution {
    if first.is_optimal() {
        return first;
    }
    let options = options.strategy(Strategy::Optimal).work_limit(OPTIMAL_WORK);
    match solve(level, &options) {
        Outcome::Solvable(optimal) => optimal,
        _ => first,
    }
}
