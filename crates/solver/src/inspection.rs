//! Looks all over a direction's first positions for a few boxes that are dead on their own.
//!
//! An author's mistake is local, but a search of the whole level drowns in what the other boxes can
//! do meanwhile. Deleting a box never makes a position harder, so each group is tried alone.

use std::collections::HashSet;
use std::ops::Range;

use crate::astar::{AStar, Progress};
use crate::board::{Bits, Square, Way};
use crate::deadlock::Deadlocks;
use crate::distances::UNREACHABLE;
use crate::position::Position;
use crate::problem::Problem;
use crate::roots::Roots;

/// The groups around each box have this many boxes. A round takes `FIRST_SIZES` of them, and one
/// more for each round before it.
const GROUP_SIZES: [usize; 9] = [1, 2, 4, 6, 9, 13, 18, 27, 40];
const FIRST_SIZES: usize = 4;

/// The positions that each test of a group may look at in the first round.
const FIRST_EFFORT: u32 = 50;

/// Shows that every position from which a direction can start holds a dead group. Only this module
/// makes one.
pub(crate) struct DeadGroups<const N: usize>(Way, Bits<N>);

impl<const N: usize> DeadGroups<N> {
    pub(crate) fn way(&self) -> Way {
        self.0
    }

    /// The squares of all those groups.
    pub(crate) fn squares(&self) -> Bits<N> {
        self.1
    }
}

pub(crate) enum Finding<const N: usize> {
    Searching,
    Dead(DeadGroups<N>),
    Nothing,
}

pub(crate) struct Inspection<'a, const N: usize> {
    /// The direction's problem for positions from which boxes have been deleted.
    subsets: &'a Problem<'a, N>,
    subset_deadlocks: Deadlocks<'a, N>,
    /// The first positions that are not yet proved dead. The last is being inspected.
    roots: Roots<N>,
    rounds: Range<u32>,
    round: u32,
    /// The groups that this round has yet to try, last first.
    pending: Vec<Group>,
    /// Digests of the groups that this round has tried, and of those that can be stored. A collision
    /// only loses a proof.
    tried: HashSet<u64>,
    storable: HashSet<u64>,
    dead: Bits<N>,
}

/// Some of a position's boxes.
#[derive(Clone, Copy)]
enum Group {
    /// This many around a square.
    Near(Square, usize),
    /// Those that can reach no target but those of the box on a square. They are a puzzle of their
    /// own.
    Part(Square),
    All,
}

impl<'a, const N: usize> Inspection<'a, N> {
    pub(crate) fn new(subsets: &'a Problem<'a, N>, rounds: Range<u32>) -> Self {
        Self {
            subsets,
            subset_deadlocks: Deadlocks::new(subsets),
            roots: Roots::of(subsets),
            round: rounds.start,
            rounds,
            pending: Vec::new(),
            tried: HashSet::new(),
            storable: HashSet::new(),
            dead: Bits::EMPTY,
        }
    }

    pub(crate) fn way(&self) -> Way {
        self.subsets.way
    }

    /// Tries one group. `deadlocks` are the direction's own, and learn what is found. The search
    /// of the group ends within this call, so only `free_bytes` keeps it inside the memory limit.
    pub(crate) fn advance(
        &mut self,
        deadlocks: &mut Deadlocks<N>,
        free_bytes: usize,
    ) -> Finding<N> {
        if self.roots.complete.is_none() {
            return Finding::Nothing;
        }
        let Some(&root) = self.roots.positions.last() else {
            return Finding::Dead(DeadGroups(self.subsets.way, self.dead));
        };
        let Some(group) = self.pending.pop() else {
            if self.round == self.rounds.end {
                return Finding::Nothing;
            }
            self.start_round(&root);
            return Finding::Searching;
        };
        let group = match group {
            Group::Near(centre, count) => self.subsets.nearest_boxes(centre, count, &root.boxes),
            Group::Part(square) => self.part_of(square, &root.boxes),
            Group::All => root.boxes,
        };
        if self.tried.insert(group.digest())
            && let Some(dead) = self.dead_among(&root, group, deadlocks, free_bytes)
        {
            self.dead |= dead;
            self.roots.positions.pop();
            self.round = self.rounds.start;
            self.pending.clear();
            self.storable.clear();
        }
        Finding::Searching
    }

    fn start_round(&mut self, root: &Position<N>) {
        let sizes = GROUP_SIZES
            .into_iter()
            .take(FIRST_SIZES + self.round as usize);
        self.pending.push(Group::All);
        self.pending.extend(root.boxes.iter().map(Group::Part));
        for size in sizes.rev() {
            let around = |square| Group::Near(square, size);
            self.pending.extend(root.boxes.iter().map(around));
        }
        self.tried.clear();
        self.round += 1;
    }

    /// Two tests: one that deletes boxes as they come free, which suits a knot of many, and one that
    /// must store them all, which also sees what goes wrong far away.
    fn dead_among(
        &mut self,
        root: &Position<N>,
        group: Bits<N>,
        deadlocks: &mut Deadlocks<N>,
        free_bytes: usize,
    ) -> Option<Bits<N>> {
        // A group is tried again in each round, so later rounds must look much deeper.
        let effort = FIRST_EFFORT << (2 * (self.round - 1));
        let is_whole = group == root.boxes;
        let effort = effort * if is_whole { 8 } else { 1 };
        if let Some(knot) = deadlocks.refute_among(root, group, effort) {
            return Some(knot);
        }
        let problem = self.subsets;
        let start = problem.position(group, root.player());
        if is_whole || problem.is_finished(&start) || self.storable.contains(&group.digest()) {
            return None;
        }
        let max_bytes = free_bytes.min(problem.budget.memory() / 8);
        let mut search = AStar::starting_at(problem, start);
        for _ in 0..effort {
            match search.advance(&mut self.subset_deadlocks) {
                Progress::GaveUp if problem.budget.check().is_ok() => return Some(group),
                Progress::Searching
                    if problem.budget.check().is_ok() && search.bytes() < max_bytes => {}
                Progress::Solved(_) => {
                    self.storable.insert(group.digest());
                    break;
                }
                _ => break,
            }
        }
        None
    }

    fn part_of(&self, square: Square, boxes: &Bits<N>) -> Bits<N> {
        let distances = &self.subsets.distances;
        let Some(targets) = distances.columns() else {
            return *boxes;
        };
        self.subsets.budget.spend(targets * targets / 8);
        let stays_within = |&other: &Square| {
            let mut pairs = distances.row(other).iter().zip(distances.row(square));
            pairs.all(|(&theirs, &ours)| theirs == UNREACHABLE || ours < UNREACHABLE)
        };
        boxes.iter().filter(stays_within).collect()
    }

    pub(crate) fn bytes(&self) -> usize {
        let digests = self.tried.capacity() + self.storable.capacity() + self.pending.capacity();
        self.subset_deadlocks.bytes() + self.roots.bytes() + 16 * digests
    }
}
