//! Some consecutive pushes of a solution, as a puzzle of their own.

use std::collections::BTreeSet;
use std::ops::Range;

use super::path::{Path, Push};
use crate::board::{Layout, Obstacles, SizedJob, Square};
use crate::budget::Budget;
use crate::measure::Measure;
use crate::portfolio::{Portfolio, Role, Verdict};
use crate::spell::spell_out;
use crate::walk::Walks;
use crate::{Limit, Strategy};

/// With more boxes than this, those that a stretch does not move always count as walls.
const MOST_BOXES_TO_FREE: usize = 48;

/// What becomes of the boxes that a stretch does not move.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Idle {
    Free,
    Walled,
}

/// The puzzle of doing what `path` does, and then walking to the next push.
pub(super) struct Stretch {
    pub(super) layout: Layout,
    pub(super) path: Path,
    pub(super) measure: Measure,
}

/// A whole solution, read from its start, one stretch at a time.
pub(super) struct Reader<'a> {
    layout: &'a Layout,
    measure: Measure,
    /// The boxes after the first `played` pushes.
    boxes: BTreeSet<Square>,
    played: usize,
}

impl<'a> Reader<'a> {
    pub(super) fn new(layout: &'a Layout, measure: Measure) -> Self {
        Self {
            layout,
            measure,
            boxes: layout.boxes.iter().copied().collect(),
            played: 0,
        }
    }

    /// `range` must not start before the last one did.
    pub(super) fn stretch(
        &mut self,
        whole: &Path,
        range: Range<usize>,
        idle: Idle,
        budget: &Budget,
    ) -> Result<Stretch, Limit> {
        play(&mut self.boxes, &whole.pushes[self.played..range.start]);
        self.played = range.start;
        let pushes = &whole.pushes[range.clone()];
        let mut part = self.layout.clone();
        budget.spend(part.size() + self.boxes.len());
        part.boxes = self.boxes.iter().copied().collect();
        if let Some(last) = whole.pushes[..range.start].last() {
            part.player = last.from;
        }
        if let Some(next) = whole.pushes.get(range.end) {
            let mut after = self.boxes.clone();
            play(&mut after, pushes);
            (part.goals, part.finish) = (after.into_iter().collect(), Some(next.stand()));
        }
        if idle == Idle::Walled || self.boxes.len() > MOST_BOXES_TO_FREE {
            let moved: BTreeSet<_> = pushes.iter().map(|push| push.from).collect();
            for &square in self.boxes.difference(&moved) {
                part.floor[square] = false;
            }
            part.boxes.retain(|&square| part.floor[square]);
            part.goals.retain(|&square| part.floor[square]);
        }
        Ok(Stretch {
            path: Path::new(&part, pushes.to_vec(), self.measure, budget)?,
            layout: part,
            measure: self.measure,
        })
    }
}

impl Stretch {
    /// Another way through, found by the solver with at most `ticks` of work, and the pushes that
    /// any way needs.
    pub(super) fn solve<const N: usize>(
        &self,
        strategy: Strategy,
        seed: u32,
        ticks: u64,
        budget: &Budget,
    ) -> Option<(Path, usize)> {
        let layout = &self.layout;
        if self.is_a_loop() {
            return Some((Path::new(layout, Vec::new(), self.measure, budget).ok()?, 0));
        }
        let mut part = budget.part(ticks);
        if strategy == Strategy::Optimal {
            part.max_pushes = self.path.pushes.len() - 1;
        }
        let walls = &Obstacles::new(layout);
        let portfolio = Portfolio {
            layout,
            walls,
            strategy,
            seed,
            role: Role::Alone,
            budget: &part,
        };
        let verdict = portfolio.run::<N>();
        budget.spend(part.spent() as usize + 4 * layout.size());
        let Verdict::Solved { moves, at_least } = verdict else {
            return None;
        };
        let lurd = spell_out(layout, walls, &moves, budget).ok()?;
        let path = Path::of_lurd(layout, &lurd, self.measure, budget).ok()?;
        Some((path, at_least as usize))
    }

    /// Whether it ends where the player could have walked without a push.
    fn is_a_loop(&self) -> bool {
        let part = &self.layout;
        let is_stored = |square| part.goals.binary_search(square).is_ok();
        let can_walk = |finish| Walks::new(part).shortest(part.player, finish).is_some();
        part.boxes.iter().all(is_stored) && part.finish.is_none_or(can_walk)
    }

    /// Puts `other` in this stretch's place, which begins at `start` of `whole`.
    pub(super) fn replace(&self, whole: &mut Path, start: usize, other: Path) {
        whole.cost += other.cost - self.path.cost;
        let range = start..start + self.path.pushes.len();
        whole.pushes.splice(range, other.pushes);
    }
}

fn play(boxes: &mut BTreeSet<Square>, pushes: &[Push]) {
    for push in pushes {
        boxes.remove(&push.from);
        boxes.insert(push.to);
    }
}
