//! Measures a level that has too many positions to list, on one solution or a sketch of one.

mod board;
mod floor;
mod sketch;
mod tidy;
mod trip;

use sokoban_engine::{Level, Lurd};
use sokoban_solver::{Limit, solve};

use crate::Limits;
use crate::model::{Estimate, Trips};
use floor::Floor;
use sketch::Sketch;
use trip::Trip;

const SEARCH_WORK: u64 = 50_000;
const SEARCH_BYTES: usize = 32 << 20;

/// On a larger level, the search would spend its work on getting ready.
const MOST_BOXES_TO_SEARCH: usize = 100;
const MOST_CELLS_TO_SEARCH: usize = 2_500;

/// What the sketch holds for each cell of the level.
const BYTES_PER_CELL: usize = 128;

/// What one knot of a sketch stands for in a solution, on levels that have both.
const RETURNS_PER_KNOT: f64 = 2.0;
const DETOURS_PER_KNOT: f64 = 1.0;

pub(crate) fn measure(level: &Level, limits: &Limits) -> Result<Estimate, Limit> {
    limits.check(level.width() * level.height() * BYTES_PER_CELL)?;
    let floor = Floor::new(level);
    limits.check(0)?;
    let sketch = Sketch::of(&floor, limits);
    let solution = if sketch.is_solution {
        Some(sketch.trips.clone())
    } else {
        search(level, &floor, limits)?
    };
    limits.check(0)?;
    if let Some(trips) = solution {
        let estimate = of_trips(level, &floor, trips, sketch.knots, limits);
        return limits.check(0).map(|()| estimate);
    }
    let whole = |seen: f64, per_knot| (seen + per_knot * sketch.knots as f64) / sketch.share_done;
    let returns = whole(0.0, RETURNS_PER_KNOT).round() as usize;
    Ok(Estimate {
        trips: Trips {
            returns,
            ..Trips::new(level, 0)
        },
        detours: whole(detours(&floor, &sketch.trips), DETOURS_PER_KNOT),
        knots: sketch.knots,
        is_sketched: true,
    })
}

/// Measures a solution that has been replayed.
pub(crate) fn measure_solution(level: &Level, solution: &Lurd) -> Estimate {
    let floor = Floor::new(level);
    let trips = trip::trips_of(&floor, solution);
    of_trips(level, &floor, trips, 0, &Limits::default())
}

fn of_trips(
    level: &Level,
    floor: &Floor,
    trips: Vec<Trip>,
    knots: usize,
    limits: &Limits,
) -> Estimate {
    let trips = tidy::tidied(floor, trips, limits);
    Estimate {
        trips: Trips::new(level, trips.len()),
        detours: detours(floor, &trips),
        knots,
        is_sketched: false,
    }
}

fn search(level: &Level, floor: &Floor, limits: &Limits) -> Result<Option<Vec<Trip>>, Limit> {
    if floor.boxes.len() > MOST_BOXES_TO_SEARCH || floor.area > MOST_CELLS_TO_SEARCH {
        return Ok(None);
    }
    let options = limits.solver_options(SEARCH_BYTES)?;
    let outcome = solve(level, &options.work_limit(SEARCH_WORK));
    let solution = outcome.solution();
    Ok(solution.map(|solution| trip::trips_of(floor, solution.lurd())))
}

/// Counts the straight stretches that take a box further from the storage locations.
fn detours(floor: &Floor, trips: &[Trip]) -> f64 {
    let distance = |at| floor.distance.get(&at);
    let lines = trips.iter().flat_map(Trip::lines);
    let away = lines.filter(|line| distance(line[line.len() - 1].to) > distance(line[0].from));
    away.count() as f64
}

#[cfg(test)]
mod tests {
    use super::*;

    fn trips(map: &str, moves: &str) -> (Floor, Vec<Trip>) {
        let level = Level::from_xop(map).unwrap();
        let floor = Floor::new(&level);
        let trips = trip::trips_of(&floor, &level.verify(&moves.parse().unwrap()).unwrap());
        (floor, trips)
    }

    #[test]
    fn tidying_leaves_no_needless_return() {
        let (floor, trips) = trips("PX O\n X O\n X O\n", "rldrldruurldrldr");
        assert_eq!(trips.len(), 6);
        assert_eq!(tidy::tidied(&floor, trips, &Limits::default()).len(), 3);
    }

    #[test]
    fn a_push_away_and_back_is_a_detour() {
        let (floor, trips) = trips("OPX   \n###   \n", "rrdrrullll");
        assert_eq!(detours(&floor, &trips), 1.0);
    }
}
