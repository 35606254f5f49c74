//! Finding the moves that a solution could do without.

use std::collections::HashMap;

use sokoban_engine::{Game, Level, Point, Step};
use sokoban_hints::BoxesHash;

/// Later moves are not examined, which bounds the time and memory.
const MAX_EXAMINED: usize = 100_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Waste {
    /// Part of a stretch that ends in the position it began with.
    Loop,
    /// Part of a walk that is this many moves longer than needed.
    Detour(usize),
}

/// What is wrong with each of some legal moves, and how many moves could be saved in all.
pub(crate) fn find_waste(level: &Level, steps: &[Step]) -> (Vec<Option<Waste>>, usize) {
    let mut marks = vec![None; steps.len()];
    let examined = &steps[..steps.len().min(MAX_EXAMINED)];
    let kept = without_loops(level, examined);
    let mut saved = examined.len() - kept.len();
    marks[..examined.len()].fill(Some(Waste::Loop));

    let mut game = Game::new(level);
    for stretch in kept.chunk_by(|&a, &b| steps[a].push == steps[b].push) {
        let start = game.player();
        for &index in stretch {
            let _ = game.step(steps[index].direction);
        }
        let excess = match steps[stretch[0]].push {
            true => 0,
            false if game.is_won() => stretch.len(),
            false => excess(&game, start, stretch.len()),
        };
        saved += excess;
        for &index in stretch {
            marks[index] = (excess > 0).then_some(Waste::Detour(excess));
        }
    }
    (marks, saved)
}

/// The indices of the moves that remain when every return to a position is cut out.
fn without_loops(level: &Level, steps: &[Step]) -> Vec<usize> {
    let mut game = Game::new(level);
    let mut boxes = BoxesHash::of(&game);
    let mut kept = Vec::new();
    let mut kept_at = HashMap::from([((boxes, game.player()), 0)]);
    for (index, step) in steps.iter().enumerate() {
        if game.step(step.direction).is_ok_and(|step| step.push) {
            boxes = boxes.pushed(game.player(), step.direction);
        }
        let position = (boxes, game.player());
        if let Some(&length) = kept_at.get(&position) {
            for (_, cut) in kept.drain(length..) {
                kept_at.remove(&cut);
            }
        } else {
            kept.push((index, position));
            kept_at.insert(position, kept.len());
        }
    }
    kept.into_iter().map(|(index, _)| index).collect()
}

/// By how much a walk of `length` moves from `start` to the player was too long.
fn excess(game: &Game, start: Point, length: usize) -> usize {
    let end = game.player();
    if length == start.x.abs_diff(end.x) + start.y.abs_diff(end.y) {
        return 0;
    }
    game.path_to(start)
        .map_or(0, |way_back| length - way_back.len())
}
