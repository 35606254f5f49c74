//! How far a lone box is from a set of target squares.

use crate::Limit;
use crate::board::{ALL_SIDES, Layout, Obstacles, Side, Sides, Square, Trips, Way};
use crate::budget::Budget;

/// The distance to a target that a box cannot reach. It exceeds any sum of real distances.
pub(crate) const UNREACHABLE: i32 = 1 << 22;

/// Longer distances are cut to this, which keeps them lower bounds.
const FARTHEST: u32 = 16_000;

/// A table to each single target costs time and memory in proportion to their number.
const MAX_TABLE_TARGETS: usize = 256;
const MAX_TABLE_ENTRIES: usize = 4 << 20;

pub(crate) struct Distances {
    nearest: Vec<i32>,
    live_sides: Vec<Sides>,
    /// A row for each square and a column for each target; empty if that would be too large.
    table: Vec<i32>,
    targets: usize,
}

impl Distances {
    /// Counts the moves of kind `way` that take a box to `targets`.
    pub(crate) fn new(
        layout: &Layout,
        walls: &Obstacles,
        way: Way,
        targets: &[Square],
        budget: &Budget,
    ) -> Result<Self, Limit> {
        let mut trips = Trips::new(layout);
        let mut nearest = vec![UNREACHABLE; layout.size()];
        let mut live_sides = vec![0; layout.size()];
        trips.start(targets.iter().map(|&target| (target, ALL_SIDES)));
        for stop in trips.all(way.reversed(), walls, |_, _| true).iter().rev() {
            nearest[stop.square()] = stop.length.min(FARTHEST) as i32;
            live_sides[stop.square()] |= stop.sides;
        }
        budget.spend(layout.size());
        let entries = layout.size() * targets.len();
        let mut table = Vec::new();
        if targets.len() <= MAX_TABLE_TARGETS
            && entries <= MAX_TABLE_ENTRIES.min(budget.memory() / 32)
        {
            table.resize(entries, UNREACHABLE);
            for (column, &target) in targets.iter().enumerate() {
                budget.check()?;
                let stops =
                    trips
                        .start([(target, ALL_SIDES)])
                        .all(way.reversed(), walls, |_, _| true);
                budget.spend(stops.len());
                for stop in stops.iter().rev() {
                    table[stop.square() * targets.len() + column] =
                        stop.length.min(FARTHEST) as i32;
                }
            }
        }
        Ok(Self {
            nearest,
            live_sides,
            table,
            targets: targets.len(),
        })
    }

    pub(crate) fn nearest(&self, square: Square) -> i32 {
        self.nearest[square]
    }

    /// Whether a box on `square`, with the player on `side`, can reach any target.
    #[inline]
    pub(crate) fn is_live(&self, square: Square, side: Side) -> bool {
        self.live_sides[square] >> side & 1 == 1
    }

    /// The number of columns, if there is a table.
    pub(crate) fn columns(&self) -> Option<usize> {
        (!self.table.is_empty()).then_some(self.targets)
    }

    /// The distance to each target. There must be a table.
    #[inline]
    pub(crate) fn row(&self, square: Square) -> &[i32] {
        &self.table[square * self.targets..][..self.targets]
    }

    pub(crate) fn bytes(&self) -> usize {
        4 * self.table.len() + 5 * self.nearest.len()
    }
}
