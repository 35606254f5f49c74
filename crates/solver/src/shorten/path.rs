//! A solution as its pushes.

use sokoban_engine::Lurd;

use crate::Limit;
use crate::board::{Layout, Square};
use crate::budget::Budget;
use crate::measure::{Cost, Measure, PUSH};
use crate::position::Move;
use crate::walk::Walks;

/// A box pushed one step.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Push {
    pub(super) from: Square,
    pub(super) to: Square,
}

impl Push {
    /// `step` must be of one square.
    pub(super) fn of(step: Move) -> Self {
        Self {
            from: step.from(),
            to: step.to(),
        }
    }

    /// Where the player stands to make it.
    pub(super) fn stand(self) -> Square {
        2 * self.from - self.to
    }
}

/// Pushes that solve a layout, and their cost with a shortest walk before each.
#[derive(Clone)]
pub(super) struct Path {
    pub(super) pushes: Vec<Push>,
    pub(super) cost: Cost,
}

impl Path {
    pub(super) fn new(
        layout: &Layout,
        pushes: Vec<Push>,
        measure: Measure,
        budget: &Budget,
    ) -> Result<Self, Limit> {
        let (mut walks, mut player, mut steps) = (Walks::new(layout), layout.player, 0);
        let walk = |walks: &mut Walks, from, to| {
            let steps = walks.shortest(from, to).map(<[Square]>::len);
            debug_assert!(steps.is_some(), "a push that the player cannot get to");
            budget.spend(walks.take_work());
            budget.check().and(steps.ok_or(Limit::Strategy))
        };
        for push in &pushes {
            steps += walk(&mut walks, player, push.stand())?;
            walks.move_box(push.from, push.to);
            player = push.from;
        }
        steps += walk(&mut walks, player, layout.finish.unwrap_or(player))?;
        let cost = pushes.len() as Cost * PUSH + steps as Cost * measure.step();
        Ok(Self { pushes, cost })
    }

    /// The pushes of a replayed solution.
    pub(super) fn of_lurd(
        layout: &Layout,
        solution: &Lurd,
        measure: Measure,
        budget: &Budget,
    ) -> Result<Self, Limit> {
        let (mut player, mut pushes) = (layout.player, Vec::new());
        for step in solution.steps() {
            let from = layout.towards(player, step.direction);
            let from = from.ok_or(Limit::Strategy)?;
            let to = (2 * from).wrapping_sub(player);
            pushes.extend(step.push.then_some(Push { from, to }));
            player = from;
        }
        Self::new(layout, pushes, measure, budget)
    }

    pub(super) fn moves(&self, layout: &Layout) -> Vec<Move> {
        let as_move = |push: &Push| {
            let side = (0..4).find(|&side| layout.next(push.to, side) == push.from);
            Move::new(push.from, push.to, side.unwrap_or(0))
        };
        self.pushes.iter().map(as_move).collect()
    }
}
