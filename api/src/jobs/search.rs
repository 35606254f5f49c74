//! What a job does with a map.

use sokoban_engine::{Level, Lurd};
use sokoban_solver::{Cancel, Options, Outcome, Strategy, solve};

use super::rounds::Budget;
use crate::model::Prover;
use crate::store::{Solved, Task, Verdict};

/// Looks for a verdict or, if the map has a solution, for a shorter one.
pub(super) fn search(task: &Task, budget: Budget, cancel: &Cancel) -> Verdict {
    let level = match Level::from_xop(&task.grid) {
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
    let (lurd, optimal) = improve(&level, lurd, optimal, &options.work_limit(budget.work));
    let mut solved = Solved::new(&lurd, Prover::Solver);
    solved.optimal = optimal;
    solved.difficulty = (!task.rated).then(|| sokoban_difficulty::rate(&level, &lurd));
    Verdict::Solvable(solved)
}

fn improve(level: &Level, mut lurd: Lurd, mut optimal: bool, options: &Options) -> (Lurd, bool) {
    if !optimal
        && let Outcome::Solvable(fewest) =
            solve(level, &options.clone().strategy(Strategy::Optimal))
    {
        optimal = true;
        let length = |lurd: &Lurd| (lurd.pushes(), lurd.moves());
        lurd = std::cmp::min_by_key(lurd, fewest.lurd().clone(), length);
    }
    (lurd, optimal)
}
