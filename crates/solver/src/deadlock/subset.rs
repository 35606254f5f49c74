//! Proves a few boxes dead on their own.
//!
//! Deleting a box never makes a position harder. So the search deletes each box that comes free,
//! and if it runs out of positions before the rest are stored, the boxes it began with are dead.

use std::collections::BinaryHeap;

use super::corral::boxes_to_move;
use super::free::FreeBoxes;
use super::memo::{ALIVE, Memo};
use super::patterns::{Pattern, Patterns, Query};
use super::stuck_boxes;
use crate::board::{Bits, Square, scramble};
use crate::position::{Move, Position};
use crate::problem::Problem;

/// A position with some boxes deleted.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Subset<const N: usize> {
    pub(super) position: Position<N>,
    /// Empty targets that neither the player nor a box has got to yet. The subset is not clear
    /// until each has been reached.
    pub(super) unfilled: Bits<N>,
}

impl<const N: usize> Subset<N> {
    pub(super) fn new(position: Position<N>, unfilled: Bits<N>) -> Self {
        let unfilled = unfilled - position.boxes - position.reach;
        Self { position, unfilled }
    }

    fn digest(&self) -> u64 {
        let player = scramble(self.position.player() as u64);
        self.position.boxes.digest() ^ player ^ self.unfilled.folded().wrapping_mul(player | 1)
    }
}

const MAX_SHRINKING_TICKS: u64 = 10_000_000;

pub(super) struct Prover<const N: usize> {
    memo: Memo,
    /// The subsets of the current search, each with its digest and its parent's place here.
    seen: Vec<(Subset<N>, u64, usize)>,
    /// Open addressing by digest: a place in `seen` plus one.
    index: Vec<u32>,
    queue: BinaryHeap<(i32, usize)>,
    steps: Vec<Move>,
    free_boxes: FreeBoxes,
}

impl<const N: usize> Prover<N> {
    pub(super) fn new(problem: &Problem<N>) -> Self {
        Self {
            memo: Memo::new(),
            seen: Vec::new(),
            index: Vec::new(),
            queue: BinaryHeap::new(),
            steps: Vec::new(),
            free_boxes: FreeBoxes::new(problem),
        }
    }

    /// A small dead pattern within `whole`, if a search of `effort` positions finds one.
    pub(super) fn refute(
        &mut self,
        problem: &Problem<N>,
        patterns: &Patterns<N>,
        whole: Subset<N>,
        effort: u32,
    ) -> Option<Pattern<N>> {
        let core = self.without_free_boxes(problem, whole);
        let mut dead = self
            .is_dead(problem, patterns, core, effort)
            .then_some(core)?;
        let effort = effort.max(2 * self.seen.len() as u32);
        // `dead` is a proved pattern after every step, so the shrinking can stop whenever its
        // budget is spent.
        let end = problem.budget.spent() + MAX_SHRINKING_TICKS;
        let has_time = |_: &Square| problem.budget.spent() < end && problem.budget.check().is_ok();
        let mut shrink = |dead: &mut Subset<N>, smaller: Subset<N>| {
            let smaller = self.without_free_boxes(problem, smaller);
            if self.is_dead(problem, patterns, smaller, effort) {
                *dead = smaller;
            }
        };
        if !dead.unfilled.is_empty() {
            let all_filled = Subset::new(dead.position, Bits::EMPTY);
            shrink(&mut dead, all_filled);
        }
        for square in core.position.boxes.iter().take_while(has_time) {
            if dead.position.boxes.has(square) {
                let position =
                    problem.position(dead.position.boxes.without(square), dead.position.player());
                let smaller = Subset::new(position, dead.unfilled);
                shrink(&mut dead, smaller);
            }
        }
        for square in core.unfilled.iter().take_while(has_time) {
            if dead.unfilled.has(square) && dead.unfilled.len() > 1 {
                let smaller = Subset::new(dead.position, dead.unfilled.without(square));
                shrink(&mut dead, smaller);
            }
        }
        Some(Pattern {
            boxes: dead.position.boxes,
            empty: dead.unfilled,
            region: dead.position.reach,
        })
    }

    fn is_dead(
        &mut self,
        problem: &Problem<N>,
        patterns: &Patterns<N>,
        root: Subset<N>,
        effort: u32,
    ) -> bool {
        let digest = root.digest();
        if is_clear(problem, &root) || self.memo.tried(digest) >= effort {
            return false;
        }
        self.seen.clear();
        self.queue.clear();
        self.index.clear();
        self.index
            .resize((2 * effort as usize).next_power_of_two(), 0);
        if stuck_boxes(problem, &root.position, &root.unfilled).is_none() {
            return true;
        }
        self.visit(problem, root, digest, usize::MAX);
        while let Some((_, parent)) = self.queue.pop() {
            let Subset { position, unfilled } = self.seen[parent].0;
            let among = boxes_to_move(problem, &position, &unfilled);
            problem.steps(&position, &among, &mut self.steps);
            while let Some(step) = self.steps.pop() {
                if problem.budget.check().is_err() {
                    return false;
                }
                let Some(child) = self.play(problem, patterns, &position, unfilled, step) else {
                    continue;
                };
                let child_digest = child.digest();
                if is_clear(problem, &child) || self.memo.tried(child_digest) == ALIVE {
                    self.note_alive_up_from(parent, problem);
                    return false;
                }
                if self.seen.len() >= effort as usize {
                    self.memo.note(digest, effort, problem.budget);
                    return false;
                }
                self.visit(problem, child, child_digest, parent);
            }
        }
        true
    }

    /// The subset after a step, unless it is known to be dead.
    fn play(
        &mut self,
        problem: &Problem<N>,
        patterns: &Patterns<N>,
        position: &Position<N>,
        unfilled: Bits<N>,
        step: Move,
    ) -> Option<Subset<N>> {
        let child = Subset::new(problem.after(&position.boxes, step), unfilled);
        let query = Query {
            boxes: &child.position.boxes,
            unfilled: &child.unfilled,
            player: child.position.player(),
        };
        if patterns.match_move(&query, step.from(), step.to(), problem.budget) {
            return None;
        }
        let child = self.without_free_boxes(problem, child);
        stuck_boxes(problem, &child.position, &child.unfilled).map(|_| child)
    }

    fn visit(&mut self, problem: &Problem<N>, subset: Subset<N>, digest: u64, parent: usize) {
        let mask = self.index.len() - 1;
        let mut slot = digest as usize & mask;
        while let Some(known) = self.index[slot].checked_sub(1) {
            let (other, other_digest, _) = &self.seen[known as usize];
            if *other_digest == digest && *other == subset {
                return;
            }
            slot = (slot + 1) & mask;
        }
        let Position { boxes, reach } = subset.position;
        let loose = (boxes - problem.targets).len() + subset.unfilled.len();
        let promise = reach.len() as i32 - 8 * (boxes.len() + loose) as i32;
        self.queue.push((promise, self.seen.len()));
        self.seen.push((subset, digest, parent));
        self.index[slot] = self.seen.len() as u32;
    }

    fn without_free_boxes(&mut self, problem: &Problem<N>, subset: Subset<N>) -> Subset<N> {
        let position = self.free_boxes.delete(problem, subset.position);
        Subset::new(position, subset.unfilled)
    }

    fn note_alive_up_from(&mut self, mut node: usize, problem: &Problem<N>) {
        while let Some(&(_, digest, parent)) = self.seen.get(node) {
            self.memo.note(digest, ALIVE, problem.budget);
            node = parent;
        }
    }

    pub(super) fn bytes(&self) -> usize {
        self.memo.bytes() + 2 * self.seen.capacity() * size_of::<Subset<N>>()
    }
}

fn is_clear<const N: usize>(problem: &Problem<N>, subset: &Subset<N>) -> bool {
    subset.unfilled.is_empty() && problem.is_finished(&subset.position)
}
