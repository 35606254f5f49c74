//! Proves a few boxes dead on their own.
//!
//! Deleting a box never makes a position harder. So the search deletes each box that comes free,
//! and if it runs out of positions before the rest are stored, the boxes it began with are dead.

use std::collections::BinaryHeap;

use super::corral::boxes_to_move;
use super::patterns::{Pattern, Patterns, Query};
use super::peel::grown;
use super::stuck_boxes;
use crate::board::{Bits, Obstacles, Square, Trips, scramble};
use crate::course::{Course, Move, Position};

/// A position with some boxes deleted.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Subset<const N: usize> {
    pub(super) position: Position<N>,
    /// Empty targets that neither the player nor a box has got to yet. One of them has to.
    pub(super) unfilled: Bits<N>,
}

impl<const N: usize> Subset<N> {
    fn new(position: Position<N>, unfilled: Bits<N>) -> Self {
        let unfilled = unfilled - position.boxes - position.reach;
        Self { position, unfilled }
    }

    fn digest(&self) -> u64 {
        let player = scramble(self.position.player() as u64);
        self.position.boxes.digest() ^ player ^ self.unfilled.folded().wrapping_mul(player | 1)
    }
}

/// A box that can be moved this many times counts as free.
const FAR: u32 = 6;

const MAX_SHRINKING_TICKS: u64 = 10_000_000;

const ALIVE: u32 = u32::MAX;
const MIN_MEMO: usize = 1 << 8;
const MAX_MEMO: usize = 1 << 20;

pub(super) struct Prover<const N: usize> {
    /// Subsets not proved dead, by hash, with the effort that was tried. A clash only loses a proof.
    memo: Vec<(u32, u32)>,
    memo_writes: usize,
    seen: Vec<(Subset<N>, u64, usize)>,
    index: Vec<u32>,
    queue: BinaryHeap<(i32, usize)>,
    steps: Vec<Move>,
    obstacles: Obstacles,
    trips: Trips,
}

impl<const N: usize> Prover<N> {
    pub(super) fn new(course: &Course<N>) -> Self {
        Self {
            memo: vec![(0, 0); MIN_MEMO],
            memo_writes: 0,
            seen: Vec::new(),
            index: Vec::new(),
            queue: BinaryHeap::new(),
            steps: Vec::new(),
            obstacles: course.walls.clone(),
            trips: Trips::new(course.board.layout),
        }
    }

    /// A small dead pattern within `position`, if a search of `effort` positions finds one.
    pub(super) fn refute(
        &mut self,
        course: &Course<N>,
        patterns: &Patterns<N>,
        position: &Position<N>,
        effort: u32,
    ) -> Option<Pattern<N>> {
        let whole = Subset::new(*position, course.unfilled(&position.boxes));
        let core = self.without_free_boxes(course, whole);
        let mut dead = self
            .is_dead(course, patterns, core, effort)
            .then_some(core)?;
        let effort = effort.max(2 * self.seen.len() as u32);
        // `dead` is proved at every point, so shrinking may stop at any.
        let end = course.budget.spent() + MAX_SHRINKING_TICKS;
        let has_time = |_: &Square| course.budget.spent() < end && course.budget.check().is_ok();
        let mut shrink = |dead: &mut Subset<N>, smaller: Subset<N>| {
            let smaller = self.without_free_boxes(course, smaller);
            if self.is_dead(course, patterns, smaller, effort) {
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
                    course.position(dead.position.boxes.without(square), dead.position.player());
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
        course: &Course<N>,
        patterns: &Patterns<N>,
        root: Subset<N>,
        effort: u32,
    ) -> bool {
        let digest = root.digest();
        if is_clear(course, &root) || self.tried(digest) >= effort {
            return false;
        }
        self.seen.clear();
        self.queue.clear();
        self.index.clear();
        self.index
            .resize((2 * effort as usize).next_power_of_two(), 0);
        if stuck_boxes(course, &root.position, &root.unfilled).is_none() {
            return true;
        }
        self.visit(course, root, digest, usize::MAX);
        while let Some((_, parent)) = self.queue.pop() {
            let Subset { position, unfilled } = self.seen[parent].0;
            let among = boxes_to_move(course, &position, &unfilled);
            course.steps(&position, &among, &mut self.steps);
            while let Some(step) = self.steps.pop() {
                if course.budget.check().is_err() {
                    return false;
                }
                let Some(child) = self.play(course, patterns, &position, unfilled, step) else {
                    continue;
                };
                let child_digest = child.digest();
                if is_clear(course, &child) || self.tried(child_digest) == ALIVE {
                    self.note_alive_up_from(parent, course);
                    return false;
                }
                if self.seen.len() >= effort as usize {
                    self.note(digest, effort, course);
                    return false;
                }
                self.visit(course, child, child_digest, parent);
            }
        }
        true
    }

    /// The subset after a step, unless it is known to be dead.
    fn play(
        &mut self,
        course: &Course<N>,
        patterns: &Patterns<N>,
        position: &Position<N>,
        unfilled: Bits<N>,
        step: Move,
    ) -> Option<Subset<N>> {
        let child = Subset::new(course.after(&position.boxes, step), unfilled);
        let query = Query {
            boxes: &child.position.boxes,
            unfilled: &child.unfilled,
            player: child.position.player(),
        };
        if patterns.match_move(&query, step.from(), step.to(), course.budget) {
            return None;
        }
        let child = self.without_free_boxes(course, child);
        stuck_boxes(course, &child.position, &child.unfilled).map(|_| child)
    }

    fn visit(&mut self, course: &Course<N>, subset: Subset<N>, digest: u64, parent: usize) {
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
        let loose = (boxes - course.targets).len() + subset.unfilled.len();
        let promise = reach.len() as i32 - 8 * (boxes.len() + loose) as i32;
        self.queue.push((promise, self.seen.len()));
        self.seen.push((subset, digest, parent));
        self.index[slot] = self.seen.len() as u32;
    }

    /// Deletes boxes that can go back and forth, or far.
    fn without_free_boxes(&mut self, course: &Course<N>, subset: Subset<N>) -> Subset<N> {
        let board = course.board;
        let mut position = subset.position;
        loop {
            course.budget.spend(2 + 2 * N);
            let mut free = shuttling_boxes(course, &position);
            if free.is_empty() {
                free = self.travelling_boxes(course, &position);
            }
            if free.is_empty() || course.budget.check().is_err() {
                return Subset::new(position, subset.unfilled);
            }
            position.boxes -= free;
            position.reach = grown(board, &position, free);
        }
    }

    fn travelling_boxes(&mut self, course: &Course<N>, position: &Position<N>) -> Bits<N> {
        let mut free = Bits::EMPTY;
        let movable = course.movable(position);
        if movable.is_empty() {
            return free;
        }
        self.obstacles.load(position.boxes.iter());
        for square in movable.iter() {
            self.trips
                .start([(square, course.board.sides(square, &position.reach))]);
            let found = self.obstacles.without(square, |obstacles| {
                let allowed = |to, side| course.distances.is_live(to, side);
                self.trips
                    .find(course.way, obstacles, allowed, |stop| stop.length >= FAR)
            });
            course
                .budget
                .spend(4 + self.obstacles.take_work() + self.trips.stops().len());
            if found.is_some() {
                free.insert(square);
            }
            if course.budget.check().is_err() {
                break;
            }
        }
        free
    }

    fn tried(&self, digest: u64) -> u32 {
        let (tag, effort) = self.memo[digest as usize & (self.memo.len() - 1)];
        if tag == (digest >> 32) as u32 {
            effort
        } else {
            0
        }
    }

    fn note(&mut self, digest: u64, effort: u32, course: &Course<N>) {
        self.memo_writes += 1;
        let most = MAX_MEMO.min(course.budget.memory() / 512);
        if 2 * self.memo_writes > self.memo.len() && self.memo.len() < most {
            // Both halves hold every entry, so each is found whatever the new bit of its hash.
            self.memo.extend_from_within(..);
        }
        let slot = digest as usize & (self.memo.len() - 1);
        self.memo[slot] = ((digest >> 32) as u32, effort);
    }

    fn note_alive_up_from(&mut self, mut node: usize, course: &Course<N>) {
        while let Some(&(_, digest, parent)) = self.seen.get(node) {
            self.note(digest, ALIVE, course);
            node = parent;
        }
    }

    pub(super) fn bytes(&self) -> usize {
        24 * self.memo.len() + 2 * self.seen.capacity() * size_of::<Subset<N>>()
    }
}

fn is_clear<const N: usize>(course: &Course<N>, subset: &Subset<N>) -> bool {
    subset.unfilled.is_empty() && course.is_finished(&subset.position)
}

/// The boxes with room in the player's region to be moved one step and back.
fn shuttling_boxes<const N: usize>(course: &Course<N>, position: &Position<N>) -> Bits<N> {
    let (board, reach) = (course.board, &position.reach);
    let along = |ahead: usize, behind: usize| {
        let (front, back) = (board.shifted(reach, behind), board.shifted(reach, ahead));
        let longer = board.shifted(&(front & course.live), behind)
            | board.shifted(&(back & course.live), ahead);
        front & back & longer
    };
    (along(0, 2) | along(1, 3)) & position.boxes
}
