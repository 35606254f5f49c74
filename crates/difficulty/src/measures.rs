//! What makes a solution hard to find, as numbers.

use std::collections::HashMap;

use sokoban_engine::{Direction, Point};

use crate::board::Board;
use crate::floor::{Floor, blocks, next};
use crate::sketch::Sketch;
use crate::trip::{Trip, finishing_order};

/// Deadly pushes are counted in at most this many positions along the solution.
const SAMPLES: usize = 32;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Measures {
    /// Changes of box beyond the one that each box needs anyway.
    pub(crate) returns: f64,
    /// Split the boxes into those that finish early and the rest: how often the solution goes
    /// back and forth between the two groups, summed over every such split.
    pub(crate) tangle: f64,
    /// How often a player who never thinks ahead is stuck.
    pub(crate) knots: f64,
    /// Straight stretches that take a box further from the storage locations.
    pub(crate) detours: f64,
    /// Changes of direction of a box.
    pub(crate) turns: f64,
    pub(crate) pushes: f64,
    /// The share of the pushes on offer that lose the level at once.
    pub(crate) deadly: f64,
}

impl Measures {
    /// Measures a whole solution, of a level whose sketch has this many `knots`.
    pub(crate) fn of(floor: &Floor, trips: &[Trip], knots: usize) -> Self {
        let order = finishing_order(trips);
        let returns = trips.len() - order.len();
        let splits = order.len().saturating_sub(1);
        // A change of box crosses every split that lies between the two boxes' ranks.
        let crossings = trips
            .windows(2)
            .map(|pair| order[&pair[0].name].abs_diff(order[&pair[1].name]));
        Self {
            returns: returns as f64,
            // With no returns, one insight, the right order, undoes all the knots.
            knots: knots.min(returns + 1) as f64,
            tangle: (crossings.sum::<usize>() - splits) as f64,
            deadly: deadly_share(floor, trips),
            ..Self::of_routes(floor, trips)
        }
    }

    /// What a solution would probably measure, for a level that the search gave up on.
    pub(crate) fn estimated(floor: &Floor, sketch: &Sketch) -> Self {
        let routes = Self::of_routes(floor, &sketch.trips);
        let whole =
            |seen: f64, per_knot: f64| (seen + per_knot * sketch.knots as f64) / sketch.share_done;
        // The rates for each knot are those of levels that the search does solve.
        Self {
            returns: whole(0.0, 2.0),
            tangle: whole(0.0, 4.0),
            knots: whole(0.0, 1.0),
            detours: whole(routes.detours, 1.0),
            turns: whole(routes.turns, 4.0),
            pushes: whole(routes.pushes, 10.0),
            deadly: 0.35,
        }
    }

    /// Measures only the ways that the boxes take, so `trips` need not be playable.
    fn of_routes(floor: &Floor, trips: &[Trip]) -> Self {
        let mut measures = Self::default();
        let mut headings = HashMap::new();
        for trip in trips {
            for line in trip.lines() {
                let (first, last) = (line[0], line[line.len() - 1]);
                let before = headings.insert(trip.name, first.direction);
                measures.turns += f64::from(before.is_some_and(|way| way != first.direction));
                measures.detours +=
                    f64::from(floor.distance.get(&last.to) > floor.distance.get(&first.from));
                measures.pushes += line.len() as f64;
            }
        }
        measures
    }
}

fn deadly_share(floor: &Floor, trips: &[Trip]) -> f64 {
    let mut board = Board::new(floor, usize::MAX);
    let (mut legal, mut deadly) = (0_u32, 0_u32);
    for stretch in trips.chunks(trips.len().div_ceil(SAMPLES).max(1)) {
        board.walk(|board, at| {
            for direction in Direction::ALL {
                let from = next(at, direction);
                if board.has_box(from) && board.free.contains(next(from, direction)) {
                    legal += 1;
                    deadly += u32::from(kills(board, from, next(from, direction)));
                }
            }
            false
        });
        stretch.iter().for_each(|trip| board.apply(trip));
    }
    f64::from(deadly) / f64::from(legal.max(1))
}

/// Whether a push ends on a dead square, or jams a loose box in a block of two by two.
fn kills(board: &Board, from: Point, to: Point) -> bool {
    let floor = board.floor;
    let has_box = |at: Point| at == to || (at != from && board.has_box(at));
    let is_jam = |block: &[Point; 4]| {
        block
            .iter()
            .all(|&at| has_box(at) || !floor.open.contains(at))
            && block
                .iter()
                .any(|&at| has_box(at) && !floor.storage.contains(at))
    };
    !floor.live.contains(to) || blocks(to).iter().any(is_jam)
}

#[cfg(test)]
mod tests {
    use sokoban_engine::Level;

    use super::*;
    use crate::tidy::tidied;
    use crate::trip::trips_of;

    const THREE_LANES: &str = "PX O\n X O\n X O\n";
    /// The pushes go A B C A B C.
    const ROUND_ROBIN: &str = "rldrldruurldrldr";

    fn trips(map: &str, moves: &str) -> (Floor, Vec<Trip>) {
        let level = Level::from_xop(map).unwrap();
        let floor = Floor::new(&level);
        let trips = trips_of(&floor, &level.verify(&moves.parse().unwrap()).unwrap());
        (floor, trips)
    }

    #[test]
    fn going_back_and_forth_is_counted() {
        let (floor, trips) = trips(THREE_LANES, ROUND_ROBIN);
        let measures = Measures::of(&floor, &trips, 0);
        // A | B C changes sides three times, and so does A B | C. One change is unavoidable.
        assert_eq!((measures.returns, measures.tangle), (3.0, 4.0));
    }

    #[test]
    fn tidying_leaves_no_needless_return() {
        let (floor, trips) = trips(THREE_LANES, ROUND_ROBIN);
        let measures = Measures::of(&floor, &tidied(&floor, trips), 0);
        assert_eq!(
            (measures.returns, measures.tangle, measures.pushes),
            (0.0, 0.0, 6.0)
        );
    }

    #[test]
    fn a_push_away_and_back_is_a_detour_and_a_turn() {
        let (floor, trips) = trips("OPX   \n###   \n", "rrdrrullll");
        let measures = Measures::of(&floor, &trips, 0);
        assert_eq!(
            (measures.detours, measures.turns, measures.pushes),
            (1.0, 1.0, 6.0)
        );
    }

    #[test]
    fn pushes_against_a_bare_wall_are_deadly() {
        let (floor, trips) = trips("   \nPXO\n   \n", "r");
        assert_eq!(Measures::of(&floor, &trips, 0).deadly, 0.75);
    }
}
