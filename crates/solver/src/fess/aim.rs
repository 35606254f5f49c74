//! Steers the boxes towards a set of squares, by the cost of matching them to it.

use std::rc::Rc;

use super::agenda::Policy;
use super::guide::{Advice, Child, Guide, Shape};
use super::rank::{Field, Rank};
use crate::board::{Bits, Square, Stop};
use crate::distances::Distances;
use crate::matching::Matching;
use crate::position::Position;
use crate::problem::Problem;

/// Which feature comes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Aiming {
    /// The matching distance.
    Distance,
    /// The boxes on targets.
    Placed,
    /// The number of regions.
    Open,
}

#[derive(Clone, Copy)]
struct Fields {
    placed: Field,
    regions: Field,
    loops: Field,
    distance: Field,
}

impl Fields {
    const PLACED_BITS: u32 = 12;
    const REGION_BITS: u32 = 10;
    const LOOP_BITS: u32 = 10;
    const DISTANCE_BITS: u32 = 22;

    /// Orders the features by `aiming`. The count of blocked loops always comes last.
    fn of(aiming: Aiming) -> Self {
        let (placed, regions, distance, third);
        match aiming {
            Aiming::Distance => {
                distance = Field::first(Self::DISTANCE_BITS);
                regions = distance.then(Self::REGION_BITS);
                placed = regions.then(Self::PLACED_BITS);
                third = placed;
            }
            Aiming::Placed => {
                placed = Field::first(Self::PLACED_BITS);
                regions = placed.then(Self::REGION_BITS);
                distance = regions.then(Self::DISTANCE_BITS);
                third = distance;
            }
            Aiming::Open => {
                regions = Field::first(Self::REGION_BITS);
                placed = regions.then(Self::PLACED_BITS);
                distance = placed.then(Self::DISTANCE_BITS);
                third = distance;
            }
        }
        Self {
            placed,
            regions,
            loops: third.then(Self::LOOP_BITS),
            distance,
        }
    }
}

pub(crate) struct Aim<'a, const N: usize> {
    problem: &'a Problem<'a, N>,
    aiming: Aiming,
    table_bytes: usize,
    fields: Fields,
    targets: Bits<N>,
    matching: Matching<N>,
    placed: usize,
}

impl<'a, const N: usize> Aim<'a, N> {
    pub(crate) fn new(
        problem: &'a Problem<'a, N>,
        aiming: Aiming,
        targets: Bits<N>,
        distances: Rc<Distances>,
    ) -> Self {
        Self {
            problem,
            aiming,
            table_bytes: if Rc::ptr_eq(&distances, &problem.distances) {
                0
            } else {
                distances.bytes()
            },
            fields: Fields::of(aiming),
            targets,
            matching: Matching::new(distances),
            placed: 0,
        }
    }

    /// Each `round` gets the next of a few ways to share effort among positions.
    pub(crate) fn policy(&self, round: usize, seed: u64) -> Policy {
        let Fields {
            placed,
            regions,
            loops,
            ..
        } = self.fields;
        let both = placed.mask() | regions.mask();
        let (cell, weighted, best_on_path) = match (self.aiming, round % 3) {
            (Aiming::Distance, 0) => (both, false, false),
            (Aiming::Distance, 1) => (regions.mask() | loops.mask(), true, false),
            (Aiming::Distance, _) => (0, false, false),
            (Aiming::Placed, 0) => (both, true, true),
            (Aiming::Placed, 1) => (both, false, false),
            (Aiming::Placed, _) => (both | loops.mask(), true, false),
            (Aiming::Open, 0) => (both, false, true),
            (Aiming::Open, 1) => (both, true, true),
            (Aiming::Open, _) => (both, false, false),
        };
        Policy {
            cell,
            drawbacks: None,
            weighted,
            best_on_path,
            seed,
        }
    }

    #[inline]
    fn ranked(&self, placed: usize, shape: Shape, distance: u32) -> Rank {
        let fields = &self.fields;
        fields.placed.high(placed)
            | fields.regions.low(shape.regions)
            | fields.loops.low(shape.loops)
            | fields.distance.low(distance as usize)
    }
}

impl<const N: usize> Guide<N> for Aim<'_, N> {
    fn enter(&mut self, position: &Position<N>, shape: Shape) -> Option<Rank> {
        let distance = self.matching.solve(&position.boxes, self.problem.budget)?;
        self.placed = (position.boxes & self.targets).len();
        Some(self.ranked(self.placed, shape, distance))
    }

    fn rank(&mut self, from: Square, lifted: Shape, stops: &[Stop], children: &mut Vec<Child>) {
        self.matching.lift(from, self.problem.budget);
        self.problem
            .budget
            .spend(stops.len() * (1 + self.problem.board.layout.goals.len() / 32));
        let others = self.placed - usize::from(self.targets.has(from));
        for stop in stops {
            if let Some(distance) = self.matching.cost_at(stop.square()) {
                let placed = others + usize::from(self.targets.has(stop.square()));
                children.push(Child::new(
                    from,
                    stop,
                    self.ranked(placed, lifted.with(stop), distance),
                ));
            }
        }
    }

    fn bytes(&self) -> usize {
        self.table_bytes
    }

    fn advise(&mut self, advice: &mut Advice<N>) {
        let Fields {
            placed,
            regions,
            loops,
            ..
        } = self.fields;
        advice.improve_rank();
        advice.improve(placed, placed);
        advice.improve(regions, placed);
        advice.improve(loops, placed);
    }
}
