//! Saves walking by making the same pushes in another order.

use super::{Push, Shortener};
use crate::Limit;
use crate::board::Square;
use crate::walk::Walks;

/// How many runs of pushes a run may jump over.
const REACH: usize = 6;

/// Moves each run of pushes on one box to a nearby place in the solution, wherever that is legal
/// and shorter.
pub(super) fn save_walking(shortener: &mut Shortener) -> Result<(), Limit> {
    let mut runs: Vec<Vec<Push>> = shortener
        .pushes
        .chunk_by(|a, b| a.to == b.from)
        .map(<[Push]>::to_vec)
        .collect();
    let mut walks = Walks::new(shortener.layout);
    let mut player = shortener.layout.player;
    let mut result = Ok(());
    for first in 0..runs.len() {
        for jump in 1..=REACH.min(runs.len() - first - 1) {
            // The run after the reordered ones counts too: the walk to it changes.
            let end = (first + jump + 2).min(runs.len());
            let mut best = cost(&mut walks, player, &runs[first..end]);
            for rotation in [1, jump] {
                runs[first..=first + jump].rotate_left(rotation);
                match cost(&mut walks, player, &runs[first..end]) {
                    Some(steps) if Some(steps) < best => best = Some(steps),
                    _ => runs[first..=first + jump].rotate_right(rotation),
                }
            }
        }
        shortener.budget.spend(walks.take_work());
        result = shortener.budget.check();
        if result.is_err() {
            break;
        }
        for push in &runs[first] {
            walks.move_box(push.from, push.to);
            player = push.from;
        }
    }
    shortener.pushes = runs.concat();
    result
}

/// The steps walked to make the pushes, or `None` if one is not legal. The boxes are put back.
fn cost(walks: &mut Walks, mut player: Square, runs: &[Vec<Push>]) -> Option<usize> {
    let mut made = Vec::new();
    let total = runs.iter().flatten().try_fold(0, |total, push| {
        let is_possible = walks.has_box(push.from) && !walks.has_box(push.to);
        let steps = is_possible
            .then(|| walks.shortest(player, push.stand()))??
            .len();
        walks.move_box(push.from, push.to);
        made.push(push);
        player = push.from;
        Some(total + steps)
    });
    made.iter()
        .rev()
        .for_each(|push| walks.move_box(push.to, push.from));
    total
}
