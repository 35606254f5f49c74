//! What a job does with a map.

use sokoban_difficulty::{Limits, rate_within};
use sokoban_solver::{Cancel, Options, Outcome, shorten, solve};
use sokoban_wire::Prover;

use super::rounds::Budget;
use crate::store::{Solved, Task, Verdict};

/// Looks for a verdict or, if the map has a solution, for a shorter one.
pub(super) fn search(task: &Task, budget: Budget, cancel: &Cancel) -> Verdict {
    let level = match task.draft.to_level() {
        Ok(level) => level,
        Err(error) => return Verdict::Unknown(format!("the stored map is not valid: {error}")),
    };
    let options = Options::default()
        .memory_limit(budget.memory)
        .cancel_on(cancel);
    let (lurd, optimal) = match task.solution.as_deref().map(str::parse) {
        Some(Ok(known)) => (known, task.optimal),
        Some(Err(error)) => {
            return Verdict::Unknown(format!("the stored solution is not valid: {error}"));
        }
        None => match solve(&level, &options.clone().time_limit(budget.time)) {
            Outcome::Solvable(first) => (first.lurd().clone(), first.is_optimal()),
            Outcome::Unsolvable(proof) => return Verdict::Unsolvable(proof.to_string()),
            Outcome::Unknown(limit) => return Verdict::Unknown(limit.to_string()),
        },
    };
    let best = match shorten(&level, &lurd, &options.work_limit(budget.work)) {
        Ok(best) => best,
        Err(error) => return Verdict::Unknown(format!("the stored solution fails: {error}")),
    };
    let mut solved = Solved::new(best.lurd(), Prover::Solver);
    solved.optimal = optimal || best.is_optimal();
    if !task.rated {
        let limits = Limits::default().memory_limit(budget.memory);
        match rate_within(&level, &limits.cancel_on(cancel)) {
            Ok(difficulty) => solved.difficulty = Some(difficulty),
            // Only "unknown" keeps a solved map from being queued for a score again and again.
            Err(limit) if budget.next.is_none() && task.solution.is_some() => {
                return Verdict::Unknown(limit.to_string());
            }
            // The job's last round tries again, with all its memory.
            Err(_) => {}
        }
    }
    Verdict::Solvable(solved)
}
