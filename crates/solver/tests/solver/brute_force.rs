//! Searches with no pruning, sharing no code with the solver.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap, HashSet, VecDeque};

use sokoban_engine::{Level, Point};
use sokoban_solver::Measure;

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
    let (floor, goals, boxes) = cells_of(level);
    let region = |mut reach: u64, boxes: u64| loop {
        let grown = STEPS
            .iter()
            .fold(reach, |all, step| all | step(reach) & floor & !boxes);
        if grown == reach {
            return reach;
        }
        reach = grown;
    };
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

/// The least pair of counts that wins a level of up to 7 by 7 cells, the measured one first. It
/// tries every single step, cheapest first.
pub(crate) fn least_length(level: &Level, measure: Measure) -> Option<(usize, usize)> {
    let (floor, goals, boxes) = cells_of(level);
    let start = (boxes, bit(&level.player()));
    // For each layout of boxes, the cells on which the player has been.
    let mut seen = HashMap::<u64, u64>::new();
    let mut pending = BinaryHeap::from([Reverse(((0, 0), start))]);
    while let Some(Reverse(((first, second), (boxes, player)))) = pending.pop() {
        if boxes & !goals == 0 {
            return Some((first, second));
        }
        let visited = seen.entry(boxes).or_default();
        if *visited & player != 0 {
            continue;
        }
        *visited |= player;
        for step in STEPS {
            let (next, beyond) = (step(player) & floor, step(step(player)) & floor & !boxes);
            if next & !boxes & !*visited != 0 {
                let length = match measure {
                    Measure::Pushes => (first, second + 1),
                    Measure::Moves => (first + 1, second),
                };
                pending.push(Reverse((length, (boxes, next))));
            } else if next & boxes != 0 && beyond != 0 {
                let pushed = boxes ^ next ^ beyond;
                pending.push(Reverse(((first + 1, second + 1), (pushed, next))));
            }
        }
    }
    None
}

/// The floor, the storage locations and the boxes.
fn cells_of(level: &Level) -> (u64, u64, u64) {
    let cells = level.draft().cells().map(|(at, _)| at);
    let floor = cells.filter(|&at| !level.is_wall(at)).map(|at| bit(&at));
    let [goals, boxes] = [level.storages(), level.boxes()].map(|cells| cells.iter().map(bit).sum());
    (floor.sum(), goals, boxes)
}
