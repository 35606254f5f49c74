//! Breadth-first search with no pruning, sharing no code with the solver.

use std::collections::{HashSet, VecDeque};

use sokoban_engine::{Level, Point};

/// Cells are bits of a `u64`, eight to a row; the eighth column stays wall.
fn bit(at: &Point) -> u64 {
    1 << (8 * at.y + at.x)
}

const STEPS: [fn(u64) -> u64; 4] = [
    |cells| cells << 1,
    |cells| cells >> 1,
    |cells| cells << 8,
    |cells| cells >> 8,
];

/// The fewest pushes that win a level of up to 7 by 7 cells, or `None` if nothing does.
pub(crate) fn fewest_pushes(level: &Level) -> Option<usize> {
    let cells = level.draft().cells().map(|(at, _)| at);
    let floor: u64 = cells
        .filter(|&at| !level.is_wall(at))
        .map(|at| bit(&at))
        .sum();
    let goals: u64 = level.storages().iter().map(bit).sum();
    let region = |mut reach: u64, boxes: u64| loop {
        let grown = STEPS
            .iter()
            .fold(reach, |all, step| all | step(reach) & floor & !boxes);
        if grown == reach {
            return reach;
        }
        reach = grown;
    };
    let boxes = level.boxes().iter().map(bit).sum();
    let start = (boxes, region(bit(&level.player()), boxes));
    let mut seen = HashSet::from([start]);
    let mut pending = VecDeque::from([(start, 0)]);
    while let Some(((boxes, reach), pushes)) = pending.pop_front() {
        if boxes & !goals == 0 {
            return Some(pushes);
        }
        for step in STEPS {
            let mut touched = step(reach) & boxes;
            while touched != 0 {
                let from = 1 << touched.trailing_zeros();
                touched ^= from;
                if step(from) & floor & !boxes != 0 {
                    let boxes = boxes ^ from ^ step(from);
                    let next = (boxes, region(from, boxes));
                    if seen.insert(next) {
                        pending.push_back((next, pushes + 1));
                    }
                }
            }
        }
    }
    None
}
