//! Macro moves, region counts and matchings.

use std::collections::BTreeSet;

use super::{WORDS, for_random_levels};
use crate::board::{Bits, Square, Trips};
use crate::distances::UNREACHABLE;
use crate::matching::Matching;
use crate::position::{Move, Position};
use crate::problem::Problem;

/// Every single step, dead squares included.
pub(super) fn every_step<const N: usize>(
    problem: &Problem<N>,
    position: &Position<N>,
) -> Vec<Move> {
    let board = problem.board;
    let is_free = |square| board.floor.has(square) && !position.boxes.has(square);
    let mut steps = Vec::new();
    for from in position.boxes.iter() {
        for side in (0..4).filter(|&side| position.reach.has(board.next(from, side))) {
            let to = board.next(from, problem.way.heading(side));
            if is_free(to) && (board.next(to, side) == from || is_free(board.next(to, side))) {
                steps.push(Move::new(from, to, side));
            }
        }
    }
    steps
}

/// Where the box on `from` can go, as (its square, the player's square, regions on the board).
fn naive_trips(
    problem: &Problem<WORDS>,
    start: &Position<WORDS>,
    from: Square,
) -> BTreeSet<[usize; 3]> {
    let mut found = BTreeSet::new();
    let mut pending = vec![(from, *start)];
    while let Some((square, position)) = pending.pop() {
        let regions = problem
            .board
            .regions(problem.board.floor - position.boxes)
            .count();
        if found.insert([square, position.player(), regions]) {
            let steps = every_step(problem, &position)
                .into_iter()
                .filter(|step| step.from() == square);
            pending.extend(steps.map(|step| (step.to(), problem.after(&position.boxes, step))));
        }
    }
    found
}

#[test]
fn macro_moves_and_their_region_counts_match_single_steps() {
    let mut compared = 0;
    for_random_levels(1500, |level, problems| {
        for problem in problems {
            let (board, start) = (problem.board, problem.start());
            let regions = board.regions(board.floor - start.boxes).count();
            let (mut obstacles, mut trips) = (problem.walls.clone(), Trips::new(board.layout));
            obstacles.load(start.boxes.iter());
            for from in start.boxes.iter() {
                let mut found = BTreeSet::from([[from, start.player(), regions]]);
                obstacles.without(from, |obstacles| {
                    let others = regions - usize::from(obstacles.cut(from).regions);
                    let search = trips.start([(from, board.sides(from, &start.reach))]);
                    for stop in &search.all(problem.way, obstacles, |_, _| true)[1..] {
                        let after = problem
                            .after(&start.boxes, Move::new(from, stop.square(), stop.side()));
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
                    naive_trips(problem, &start, from),
                    "{:?}",
                    level.draft()
                );
            }
        }
    });
    assert!(compared > 20_000, "{compared}");
}

fn cheapest_assignment(
    problem: &Problem<WORDS>,
    mut boxes: Bits<WORDS>,
    taken: u32,
) -> Option<u32> {
    let Some(square) = boxes.first() else {
        return Some(0);
    };
    boxes.remove(square);
    let options = problem.distances.row(square).iter().enumerate();
    options
        .filter(|&(target, &distance)| taken >> target & 1 == 0 && distance < UNREACHABLE)
        .filter_map(|(target, &distance)| {
            Some(distance as u32 + cheapest_assignment(problem, boxes, taken | 1 << target)?)
        })
        .min()
}

#[test]
fn a_repaired_matching_costs_what_trying_every_assignment_does() {
    let mut rng = fastrand::Rng::with_seed(1);
    for_random_levels(400, |level, [problem, _]| {
        let mut matching = Matching::new(problem.distances.clone());
        let mut boxes = problem.start().boxes;
        let floor: Vec<_> = problem.board.floor.iter().collect();
        for _ in 0..20 {
            let cost = matching.solve(&boxes, problem.budget);
            assert_eq!(
                cost,
                cheapest_assignment(problem, boxes, 0),
                "{:?}",
                level.draft()
            );
            let from = boxes.iter().nth(rng.usize(..boxes.len())).unwrap();
            let to = floor[rng.usize(..floor.len())];
            if !boxes.has(to) {
                boxes = boxes.without(from).with(to);
                if cost.is_some() {
                    matching.lift(from, problem.budget);
                    assert_eq!(matching.cost_at(to), cheapest_assignment(problem, boxes, 0));
                }
            }
        }
    });
}

#[test]
fn the_search_for_near_boxes_ends_with_the_budget() {
    for_random_levels(50, |_, [problem, _]| {
        let boxes = problem.board.floor;
        let centre = boxes.iter().next().unwrap();
        assert_eq!(problem.nearest_boxes(centre, usize::MAX, &boxes), boxes);

        let spent = problem.budget.part(0);
        spent.spend(1);
        let mut problem = problem.for_subsets();
        problem.budget = &spent;
        assert_eq!(problem.nearest_boxes(centre, usize::MAX, &boxes).len(), 1);
    });
}
