//! Solves stretches of the solution again, optimally, moving only the boxes involved.

use std::collections::BTreeSet;

use super::{Push, Shortener};
use crate::board::{Layout, Obstacles, Square, on_sized_board};
use crate::portfolio::{Portfolio, Verdict};
use crate::walk::Walks;
use crate::{Limit, Strategy};

const TICKS_PER_SQUARED_PUSH: u64 = 150;

/// Slides a window of `length` pushes along the solution. One that covers it all can prove it optimal.
pub(super) fn improve_windows(shortener: &mut Shortener, length: usize) -> Result<(), Limit> {
    let ticks = (length as u64)
        .saturating_pow(2)
        .saturating_mul(TICKS_PER_SQUARED_PUSH);
    let layout = shortener.layout;
    if length >= shortener.pushes.len() {
        match solve(shortener, layout, ticks)? {
            Ok(pushes) => {
                if pushes.len() < shortener.pushes.len() {
                    shortener.pushes = pushes;
                }
                shortener.optimal = true;
            }
            Err(Limit::Work) => {}
            Err(limit) => return Err(limit),
        }
        return Ok(());
    }
    let mut boxes: BTreeSet<_> = layout.boxes.iter().copied().collect();
    let (mut start, mut player) = (0, layout.player);
    while start + length / 2 < shortener.pushes.len() {
        let end = (start + length).min(shortener.pushes.len());
        let part = window(layout, &boxes, player, &shortener.pushes[start..end]);
        let shorter = if is_a_loop(&part) {
            Some(Vec::new())
        } else {
            solve(shortener, &part, ticks)?.ok()
        };
        if let Some(pushes) = shorter.filter(|pushes| pushes.len() < end - start) {
            shortener.pushes.splice(start..end, pushes);
            continue;
        }
        for push in &shortener.pushes[start..start + length / 2] {
            boxes.remove(&push.from);
            boxes.insert(push.to);
            player = push.from;
        }
        start += length / 2;
    }
    Ok(())
}

/// The puzzle of making `pushes`, with the boxes that they leave alone as walls.
fn window(layout: &Layout, boxes: &BTreeSet<Square>, player: Square, pushes: &[Push]) -> Layout {
    let (mut moved, mut ends) = (BTreeSet::new(), BTreeSet::new());
    for push in pushes {
        if !ends.remove(&push.from) {
            moved.insert(push.from);
        }
        ends.insert(push.to);
    }
    let mut part = layout.clone();
    boxes
        .difference(&moved)
        .for_each(|&square| part.floor[square] = false);
    part.boxes = moved.into_iter().collect();
    part.goals = ends.into_iter().collect();
    part.player = player;
    part.finish = pushes.last().map(|push| push.from);
    part
}

fn is_a_loop(part: &Layout) -> bool {
    let can_walk = |finish| Walks::new(part).shortest(part.player, finish).is_some();
    part.boxes == part.goals && part.finish.is_none_or(can_walk)
}

/// The outer error is the shortener's own limit; the inner one is why this search found nothing.
fn solve(
    shortener: &Shortener,
    layout: &Layout,
    ticks: u64,
) -> Result<Result<Vec<Push>, Limit>, Limit> {
    let budget = shortener.budget.part(ticks);
    let portfolio = Portfolio {
        layout,
        walls: &Obstacles::new(layout),
        strategy: Strategy::Optimal,
        thread: 0,
        budget: &budget,
    };
    let verdict = on_sized_board(layout, portfolio);
    shortener
        .budget
        .spend(budget.spent() as usize + 4 * layout.size());
    match verdict {
        Verdict::Solved { moves, .. } => Ok(Ok(moves.into_iter().map(Push::of).collect())),
        Verdict::Proved(_) => Ok(Err(Limit::Strategy)),
        Verdict::Stopped(limit) => shortener.budget.check().map(|()| Err(limit)),
    }
}
