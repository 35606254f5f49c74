//! What a job does with a map.

use std::time::Instant;

use sokoban_difficulty::{Limits, rate_within};
use sokoban_solver::{Cancel, Options, Outcome, solve};

use super::polish::polish;
use super::rounds::Budget;
use crate::rating::is_small;
use crate::store::{Task, Verdict};

/// Looks for a verdict or, if the map has a solution, for shorter ones.
pub(super) fn search(task: &Task, budget: Budget, cancel: &Cancel) -> Verdict {
    let start = Instant::now();
    let level = match task.draft.to_level() {
        Ok(level) => level,
        Err(error) => return Verdict::Unknown(format!("the stored map is not valid: {error}")),
    };
    let options = Options::default()
        .memory_limit(budget.memory)
        .seed(budget.seed)
        .cancel_on(cancel);
    let known = [&task.solution, &task.solution_by_moves];
    let (by_pushes, by_moves) = match known.map(|text| text.as_deref().map(str::parse).transpose())
    {
        [Ok(by_pushes), Ok(by_moves)] => (by_pushes, by_moves),
        [Err(error), _] | [_, Err(error)] => {
            return Verdict::Unknown(format!("the stored solution is not valid: {error}"));
        }
    };
    let (lurd, optimal) = match by_pushes {
        Some(known) => (known, false),
        None => match solve(&level, &options.clone().time_limit(budget.time)) {
            Outcome::Solvable(first) => (first.lurd().clone(), first.is_optimal()),
            Outcome::Unsolvable(proof) => return Verdict::Unsolvable(proof.to_string()),
            Outcome::Unknown(limit) => return Verdict::Unknown(limit.to_string()),
        },
    };
    let deadline = (!is_small(&level)).then(|| start + budget.time);
    // The score comes first, since shortening can use any time that is left.
    let mut difficulty = None;
    if !task.rated {
        let mut limits = Limits::default().memory_limit(budget.memory);
        if let Some(end) = deadline {
            limits = limits.time_limit(end.saturating_duration_since(Instant::now()));
        }
        difficulty = rate_within(&level, &limits.cancel_on(cancel)).ok();
    }
    let options = options.work_limit(budget.work);
    let mut solved = match polish(&level, &lurd, by_moves, &options, deadline) {
        Ok(solved) => solved,
        Err(error) => return Verdict::Unknown(format!("the stored solution fails: {error}")),
    };
    solved.by_pushes.optimal |= optimal;
    solved.difficulty = difficulty;
    Verdict::Solvable(solved)
}
