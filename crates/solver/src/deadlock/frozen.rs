//! Tests whether the other boxes can still be stored once boxes frozen on targets count as walls.

use std::collections::HashMap;

use super::peel::peel;
use crate::bipartite::each_has_a_target;
use crate::board::{ALL_SIDES, Bits, Obstacles, Square, Trips};
use crate::position::Position;
use crate::problem::Problem;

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
    pub(super) fn new(problem: &Problem<N>) -> Self {
        Self {
            cache: HashMap::new(),
            bytes: 0,
            obstacles: problem.walls.clone(),
            trips: Trips::new(problem.board.layout),
        }
    }

    /// Whether the other boxes can no longer all get a target of their own.
    pub(super) fn is_dead(
        &mut self,
        problem: &Problem<N>,
        boxes: &Bits<N>,
        frozen: &Bits<N>,
    ) -> bool {
        if problem.distances.columns().is_none() {
            return false;
        }
        if !self.cache.contains_key(frozen) {
            if self.bytes > problem.budget.memory() / MEMORY_SHARE {
                self.cache.clear();
                self.bytes = 0;
            }
            let Some(remainder) = self.remainder_without(problem, frozen) else {
                return false;
            };
            let sets = remainder.sources.capacity() + remainder.unfillable.capacity() + 4;
            self.bytes += sets * size_of::<(Square, Bits<N>)>() + 200;
            self.cache.insert(*frozen, remainder);
        }
        let remainder = &self.cache[frozen];
        problem.budget.spend(10 + remainder.sources.len() * N / 2);
        !remainder
            .unfillable
            .iter()
            .any(|squares| squares.is_within(boxes))
            || !each_has_a_target(*boxes - *frozen, &remainder.sources)
    }

    fn remainder_without(
        &mut self,
        problem: &Problem<N>,
        frozen: &Bits<N>,
    ) -> Option<Remainder<N>> {
        let (board, back) = (problem.board, problem.way.reversed());
        self.obstacles.load(frozen.iter());
        problem.budget.spend(self.obstacles.take_work());
        let mut sources = Vec::new();
        for target in (problem.targets - *frozen).iter() {
            problem.budget.check().ok()?;
            let stops =
                self.trips
                    .start([(target, ALL_SIDES)])
                    .all(back, &self.obstacles, |_, _| true);
            problem.budget.spend(stops.len());
            sources.push((target, stops.iter().map(|stop| stop.square()).collect()));
        }
        let boxes = problem.required | *frozen;
        let mut unfillable = Vec::new();
        for reach in board.regions(board.floor - boxes) {
            problem.budget.check().ok()?;
            if problem.finish.is_none_or(|square| reach.has(square)) {
                let ending = Position { boxes, reach };
                unfillable
                    .push(peel(board, back, &board.floor, frozen, ending, problem.budget).boxes);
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
