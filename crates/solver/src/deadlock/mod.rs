//! Tests that a position is dead. Every one is sound: it never rejects a position that can be won.

mod corral;
mod free;
mod frozen;
mod memo;
mod patterns;
mod peel;
mod subset;

pub(crate) use corral::boxes_to_move;

use crate::board::{Bits, Square};
use crate::position::{Move, Position};
use crate::problem::Problem;
use frozen::FrozenSets;
use patterns::{Patterns, Query};
use peel::peel;
use subset::{Prover, Subset};

/// The effort that every new position gets from [`Deadlocks::refute`].
pub(crate) const QUICK_EFFORT: u32 = 16;

/// How many boxes count as near a move.
const NEAR_BOXES: usize = 8;

/// The tests for one direction of search, with all that they have learnt.
pub(crate) struct Deadlocks<'a, const N: usize> {
    problem: &'a Problem<'a, N>,
    patterns: Patterns<N>,
    frozen_sets: FrozenSets<N>,
    prover: Prover<N>,
    looks_near_moves: bool,
}

impl<'a, const N: usize> Deadlocks<'a, N> {
    pub(crate) fn new(problem: &'a Problem<'a, N>) -> Self {
        Self {
            problem,
            patterns: Patterns::new(),
            frozen_sets: FrozenSets::new(problem),
            prover: Prover::new(problem),
            looks_near_moves: false,
        }
    }

    /// Whether `step` completes a known pattern. It is cheap, and needs no flood fill.
    #[inline]
    pub(crate) fn is_known_dead(&self, boxes: &Bits<N>, step: Move) -> bool {
        let boxes = boxes.without(step.from()).with(step.to());
        let query = Query {
            boxes: &boxes,
            unfilled: &self.problem.unfilled(&boxes),
            player: self.problem.board.next(step.to(), step.side()),
        };
        self.patterns
            .match_move(&query, step.from(), step.to(), self.problem.budget)
    }

    /// Whether `step` leads to a position that is dead by the tests that need no search.
    pub(crate) fn is_dead_without_search(&mut self, boxes: &Bits<N>, step: Move) -> bool {
        self.is_known_dead(boxes, step) || self.is_frozen(&self.problem.after(boxes, step))
    }

    /// How many patterns are known. They are numbered in the order they were learnt.
    pub(crate) fn known(&self) -> u32 {
        self.patterns.len()
    }

    /// Whether a pattern numbered `first` or later matches.
    pub(crate) fn is_dead_since(&self, boxes: &Bits<N>, player: Square, first: u32) -> bool {
        let query = Query {
            boxes,
            unfilled: &self.problem.unfilled(boxes),
            player,
        };
        self.patterns
            .match_since(&query, first, self.problem.budget)
    }

    /// Whether boxes that can never move again make the position dead.
    pub(crate) fn is_frozen(&mut self, position: &Position<N>) -> bool {
        let problem = self.problem;
        match stuck_boxes(problem, position, &problem.unfilled(&position.boxes)) {
            None => true,
            Some(frozen) if frozen.is_empty() => false,
            Some(frozen) => self.frozen_sets.is_dead(problem, &position.boxes, &frozen),
        }
    }

    /// Searches up to `effort` positions for some boxes that are dead on their own, and learns them.
    pub(crate) fn refute(&mut self, position: &Position<N>, effort: u32) -> Option<Bits<N>> {
        let unfilled = self.problem.unfilled(&position.boxes);
        self.refute_subset(Subset::new(*position, unfilled), effort)
    }

    /// The short subset search that a new position gets. `step` led to it, unless it is a root.
    pub(crate) fn is_quickly_refuted(
        &mut self,
        position: &Position<N>,
        step: Option<Move>,
    ) -> bool {
        let takes_some = self.looks_near_moves && position.boxes.len() > NEAR_BOXES;
        let dead = match step.filter(|_| takes_some) {
            Some(step) => {
                let group = self
                    .problem
                    .nearest_boxes(step.to(), NEAR_BOXES, &position.boxes);
                self.refute_among(position, group, QUICK_EFFORT)
            }
            None => self.refute(position, QUICK_EFFORT),
        };
        dead.is_some()
    }

    /// From now on the short search takes only the boxes near the last move. Among many boxes that
    /// finds more, since the others' moves no longer use up its effort, and the same groups recur.
    pub(crate) fn look_near_moves(&mut self) {
        self.looks_near_moves = true;
    }

    /// As [`Deadlocks::refute`], with only the boxes of `group`.
    pub(crate) fn refute_among(
        &mut self,
        position: &Position<N>,
        group: Bits<N>,
        effort: u32,
    ) -> Option<Bits<N>> {
        let rest = self.problem.position(group, position.player());
        self.refute_subset(
            Subset::new(rest, self.problem.unfilled(&position.boxes)),
            effort,
        )
    }

    fn refute_subset(&mut self, subset: Subset<N>, effort: u32) -> Option<Bits<N>> {
        // The effort is capped so that the search's buffers stay a small part of the memory.
        let affordable = self.problem.budget.memory() / (256 * size_of::<Bits<N>>());
        let effort = effort.min(affordable.clamp(1, 1 << 20) as u32);
        let pattern = self
            .prover
            .refute(self.problem, &self.patterns, subset, effort)?;
        if self.patterns.bytes() < self.problem.budget.memory() / 8 {
            self.patterns.add(pattern);
        }
        Some(pattern.boxes)
    }

    pub(crate) fn bytes(&self) -> usize {
        self.patterns.bytes() + self.frozen_sets.bytes() + self.prover.bytes()
    }
}

/// The boxes that can never move again, or `None` if that leaves the position dead.
fn stuck_boxes<const N: usize>(
    problem: &Problem<N>,
    position: &Position<N>,
    unfilled: &Bits<N>,
) -> Option<Bits<N>> {
    let rest = peel(
        problem.board,
        problem.way,
        &problem.live,
        &Bits::EMPTY,
        *position,
        problem.budget,
    );
    (problem.is_finished(&rest) && unfilled.is_within(&rest.reach)).then_some(rest.boxes)
}
