//! Macro moves, region counts and matchings.

use std::collections::BTreeSet;

use super::{WORDS, for_random_levels};
use crate::board::{Bits, Square, Trips};
use crate::course::Course;
use crate::distances::UNREACHABLE;
use crate::matching::Matching;
use crate::position::{Move, Position};

/// Every single step, dead squares included.
pub(super) fn every_step<const N: usize>(course: &Course<N>, position: &Position<N>) -> Vec<Move> {
    let board = course.board;
    let is_free = |square| board.floor.has(square) && !position.boxes.has(square);
    let mut steps = Vec::new();
    for from in position.boxes.iter() {
        for side in (0..4).filter(|&side| position.reach.has(board.next(from, side))) {
            let to = board.next(from, course.way.heading(side));
            if is_free(to) && (board.next(to, side) == from || is_free(board.next(to, side))) {
                steps.push(Move::new(from, to, side));
            }
        }
    }
    steps
}

/// Where the box on `from` can go, as (its square, the player's square, regions on the board).
fn naive_trips(
    course: &Course<WORDS>,
    start: &Position<WORDS>,
    from: Square,
) -> BTreeSet<[usize; 3]> {
    let mut found = BTreeSet::new();
    let mut pending = vec![(from, *start)];
    while let Some((square, position)) = pending.pop() {
        let regions = course
            .board
            .regions(course.board.floor - position.boxes)
            .count();
        if found.insert([square, position.player(), regions]) {
            let steps = every_step(course, &position)
                .into_iter()
                .filter(|step| step.from() == square);
            pending.extend(steps.map(|step| (step.to(), course.after(&position.boxes, step))));
        }
    }
    found
}

#[test]
fn macro_moves_and_their_region_counts_match_single_steps() {
    let mut compared = 0;
    for_random_levels(1500, |level, courses| {
        for course in courses {
            let (board, start) = (course.board, course.start());
            let regions = board.regions(board.floor - start.boxes).count();
            let (mut obstacles, mut trips) = (course.walls.clone(), Trips::new(board.layout));
            obstacles.load(start.boxes.iter());
            for from in start.boxes.iter() {
                let mut found = BTreeSet::from([[from, start.player(), regions]]);
                obstacles.without(from, |obstacles| {
                    let others = regions - usize::from(obstacles.cut(from).regions);
                    let search = trips.start([(from, board.sides(from, &start.reach))]);
                    for stop in &search.all(course.way, obstacles, |_, _| true)[1..] {
                        let after =
                            course.after(&start.boxes, Move::new(from, stop.square(), stop.side()));
                        assert!(found.insert([
                            stop.square(),
                            after.player(),
                            others + usize::from(stop.regions)
                        ]));
                    }
                });
                compared += found.len();
                assert_eq!(
                    found,
                    naive_trips(course, &start, from),
                    "{:?}",
                    level.draft()
                );
            }
        }
    });
    assert!(compared > 20_000, "{compared}");
}

fn cheapest_assignment(course: &Course<WORDS>, mut boxes: Bits<WORDS>, taken: u32) -> Option<u32> {
    let Some(square) = boxes.first() else {
        return Some(0);
    };
    boxes.remove(square);
    let options = course.distances.row(square).iter().enumerate();
    options
        .filter(|&(target, &distance)| taken >> target & 1 == 0 && distance < UNREACHABLE)
        .filter_map(|(target, &distance)| {
            Some(distance as u32 + cheapest_assignment(course, boxes, taken | 1 << target)?)
        })
        .min()
}

#[test]
fn a_repaired_matching_costs_what_trying_every_assignment_does() {
    let mut rng = fastrand::Rng::with_seed(1);
    for_random_levels(400, |level, [course, _]| {
        let mut matching = Matching::new(course.distances.clone());
        let mut boxes = course.start().boxes;
        let floor: Vec<_> = course.board.floor.iter().collect();
        for _ in 0..20 {
            let cost = matching.solve(&boxes, course.budget);
            assert_eq!(
                cost,
                cheapest_assignment(course, boxes, 0),
                "{:?}",
                level.draft()
            );
            let from = boxes.iter().nth(rng.usize(..boxes.len())).unwrap();
            let to = floor[rng.usize(..floor.len())];
            if !boxes.has(to) {
                boxes = boxes.without(from).with(to);
                if cost.is_some() {
                    matching.lift(from, course.budget);
                    assert_eq!(matching.cost_at(to), cheapest_assignment(course, boxes, 0));
                }
            }
        }
    });
}
