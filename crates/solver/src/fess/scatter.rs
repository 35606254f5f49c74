//! Steers towards an open position: one region of floor, with the boxes spread out and free.

use super::agenda::Policy;
use super::guide::{Advice, Child, Guide, Shape};
use super::rank::{Field, Rank};
use crate::board::{Bits, Square, Stop};
use crate::position::Position;
use crate::problem::Problem;

const REGIONS: Field = Field::first(10);
const LOOPS: Field = REGIONS.then(10);
const CROWDING: Field = LOOPS.then(14);
const DISTANCE: Field = CROWDING.then(22);

/// When taking apart, a box counts as no farther from the targets than this.
const FAR_ENOUGH: usize = 6;

/// What counts most in an open position.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Scattering {
    /// Few regions, then boxes that do not touch.
    Spread,
    /// Few regions, then boxes far from the targets.
    Far,
    /// Boxes off the targets, even if they cut up the floor. Where every first move does that, the
    /// other two get nowhere.
    Apart,
}

pub(crate) struct Scatter<'a, const N: usize> {
    problem: &'a Problem<'a, N>,
    /// The opposite direction, whose targets the boxes are to get away from.
    reverse: &'a Problem<'a, N>,
    scattering: Scattering,
    boxes: Bits<N>,
    distance: usize,
    crowding: usize,
}

impl<'a, const N: usize> Scatter<'a, N> {
    pub(crate) fn new(
        problem: &'a Problem<'a, N>,
        reverse: &'a Problem<'a, N>,
        scattering: Scattering,
    ) -> Self {
        Self {
            scattering,
            problem,
            reverse,
            boxes: Bits::EMPTY,
            distance: 0,
            crowding: 0,
        }
    }

    pub(crate) fn policy(seed: u64) -> Policy {
        Policy {
            cell: REGIONS.mask() | LOOPS.mask(),
            drawbacks: None,
            weighted: true,
            best_on_path: true,
            seed,
        }
    }

    fn distance_of(&self, square: Square) -> usize {
        let most = match self.scattering {
            Scattering::Apart => FAR_ENOUGH,
            _ => 1000,
        };
        (self.reverse.distances.nearest(square) as usize).min(most)
    }

    /// How many of `boxes` touch a square.
    fn touching(&self, boxes: &Bits<N>, square: Square) -> usize {
        if self.scattering == Scattering::Far {
            return 0;
        }
        self.problem.board.sides(square, boxes).count_ones() as usize
    }

    fn ranked(&self, shape: Shape, crowding: usize, distance: usize) -> Rank {
        if self.scattering == Scattering::Apart {
            let shortfall = FAR_ENOUGH * self.problem.board.layout.boxes.len() - distance;
            return DISTANCE.low(2 * (shortfall + shape.regions) + crowding);
        }
        REGIONS.low(shape.regions)
            | LOOPS.low(shape.loops)
            | CROWDING.low(crowding)
            | DISTANCE.high(distance)
    }
}

impl<const N: usize> Guide<N> for Scatter<'_, N> {
    fn enter(&mut self, position: &Position<N>, shape: Shape) -> Option<Rank> {
        self.boxes = position.boxes;
        self.distance = self
            .boxes
            .iter()
            .map(|square| self.distance_of(square))
            .sum();
        self.crowding = self
            .boxes
            .iter()
            .map(|square| self.touching(&self.boxes, square))
            .sum::<usize>()
            / 2;
        Some(self.ranked(shape, self.crowding, self.distance))
    }

    fn rank(&mut self, from: Square, lifted: Shape, stops: &[Stop], children: &mut Vec<Child>) {
        let others = self.boxes.without(from);
        let distance = self.distance - self.distance_of(from);
        let crowding = self.crowding - self.touching(&others, from);
        children.extend(stops.iter().map(|stop| {
            let crowding = crowding + self.touching(&others, stop.square());
            let rank = self.ranked(
                lifted.with(stop),
                crowding,
                distance + self.distance_of(stop.square()),
            );
            Child::new(from, stop, rank)
        }));
    }

    fn advise(&mut self, advice: &mut Advice<N>) {
        advice.improve_rank();
        advice.improve(LOOPS, LOOPS);
        advice.explore(|_| true);
    }
}
