//! Breadth-first search over pushes.

use std::collections::{HashSet, VecDeque};
use std::time::Instant;

use sokoban_engine::{Game, Level};

use crate::{Limit, Options, Outcome, Proof, Solution};

pub(crate) fn search(level: &Level, options: &Options) -> Outcome {
    let start = Instant::now();
    let dead: HashSet<_> = level.dead_squares().into_iter().collect();
    let mut seen = HashSet::new();
    let mut pending = VecDeque::from([Game::new(level)]);
    let node_bytes = level.width() * level.height() + 64 * level.boxes().len() + 512;
    while let Some(game) = pending.pop_front() {
        if game.is_won() {
            let solution = Solution::replayed(level, &game.lurd(), true);
            return solution.map_or(Outcome::Unknown(Limit::Strategy), Outcome::Solvable);
        }
        for (at, direction) in game.legal_pushes() {
            if options.cancel.is_cancelled() {
                return Outcome::Unknown(Limit::Cancelled);
            } else if options
                .time_limit
                .is_some_and(|limit| start.elapsed() > limit)
            {
                return Outcome::Unknown(Limit::Time);
            } else if options
                .work_limit
                .is_some_and(|limit| seen.len() as u64 * 10 > limit)
            {
                return Outcome::Unknown(Limit::Work);
            } else if seen.len() * node_bytes > options.memory_limit {
                return Outcome::Unknown(Limit::Memory);
            } else if at.step(direction).is_some_and(|to| dead.contains(&to)) {
                continue;
            }
            let mut child = game.clone();
            let walk = at
                .step(direction.opposite())
                .and_then(|behind| game.path_to(behind));
            let mut steps = walk.into_iter().flatten().chain([direction]);
            if steps.all(|step| child.step(step).is_ok())
                && seen.insert((child.boxes(), child.legal_pushes()))
            {
                pending.push_back(child);
            }
        }
    }
    Outcome::Unsolvable(Proof {
        reason: "every sequence of pushes leads to a dead end".to_owned(),
        boxes: Vec::new(),
    })
}
