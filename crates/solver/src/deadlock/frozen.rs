//! What boxes frozen on their targets mean for the rest.

use std::collections::HashMap;

use super::peel::peel;
use crate::bipartite::each_has_a_target;
use crate::board::{ALL_SIDES, Bits, Obstacles, Square, Trips};
use crate::course::Course;
use crate::position::Position;

/// The cache is emptied when it outgrows this share of the memory.
const MEMORY_SHARE: usize = 32;

/// The board with one set of frozen boxes as walls.
struct Remainder<const N: usize> {
    /// Each target that is left, and the squares from which a box can still reach it.
    sources: Vec<(Square, Bits<N>)>,
    /// For each region that the player could end in, the targets that can no longer be filled.
    unfillable: Vec<Bits<N>>,
}

pub(super) struct FrozenSets<const N: usize> {
    cache: HashMap<Bits<N>, Remainder<N>>,
    bytes: usize,
    obstacles: Obstacles,
    trips: Trips,
}

impl<const N: usize> FrozenSets<N> {
    pub(super) fn new(course: &Course<N>) -> Self {
        Self {
            cache: HashMap::new(),
            bytes: 0,
            obstacles: course.walls.clone(),
            trips: Trips::new(course.board.layout),
        }
    }

    /// Whether the other boxes can no longer all get a target of their own.
    pub(super) fn is_dead(
        &mut self,
        course: &Course<N>,
        boxes: &Bits<N>,
        frozen: &Bits<N>,
    ) -> bool {
        if course.distances.columns().is_none() {
            return false;
        }
        if !self.cache.contains_key(frozen) {
            if self.bytes > course.budget.memory() / MEMORY_SHARE {
                self.cache.clear();
                self.bytes = 0;
            }
            let Some(remainder) = self.study(course, frozen) else {
                return false;
            };
            let sets = remainder.sources.capacity() + remainder.unfillable.capacity() + 4;
            self.bytes += sets * size_of::<(Square, Bits<N>)>() + 200;
            self.cache.insert(*frozen, remainder);
        }
        let remainder = &self.cache[frozen];
        course.budget.spend(10 + remainder.sources.len() * N / 2);
        !remainder
            .unfillable
            .iter()
            .any(|squares| squares.is_within(boxes))
            || !each_has_a_target(*boxes - *frozen, &remainder.sources)
    }

    fn study(&mut self, course: &Course<N>, frozen: &Bits<N>) -> Option<Remainder<N>> {
        let (board, back) = (course.board, course.way.reversed());
        self.obstacles.load(frozen.iter());
        course.budget.spend(self.obstacles.take_work());
        let mut sources = Vec::new();
        for target in (course.targets - *frozen).iter() {
            course.budget.check().ok()?;
            let stops =
                self.trips
                    .start([(target, ALL_SIDES)])
                    .all(back, &self.obstacles, |_, _| true);
            course.budget.spend(stops.len());
            sources.push((target, stops.iter().map(|stop| stop.square()).collect()));
        }
        let boxes = course.required | *frozen;
        let mut unfillable = Vec::new();
        for reach in board.regions(board.floor - boxes) {
            course.budget.check().ok()?;
            if course.finish.is_none_or(|square| reach.has(square)) {
                let ending = Position { boxes, reach };
                unfillable
                    .push(peel(board, back, &board.floor, frozen, ending, course.budget).boxes);
            }
        }
        Some(Remainder {
            sources,
            unfillable,
        })
    }

    pub(super) fn bytes(&self) -> usize {
        self.bytes
    }
}
