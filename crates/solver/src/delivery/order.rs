//! An order in which the goals can be filled without walling one another in.

use crate::Limit;
use crate::board::{Bits, Square, Trips, Way};
use crate::problem::Problem;

/// A box pulled this far without meeting a start square is assumed to be out of the goal area.
const CLEAR_STOPS: usize = 400;

/// Unpacks `goals` in the order that boxes can be pulled away, nearest to the start squares
/// first, and reverses that. Goals that cannot be unpacked come first.
pub(super) fn filling_order<const N: usize>(
    pulling: &Problem<N>,
    goals: Bits<N>,
) -> Result<Vec<Square>, Limit> {
    let (board, budget) = (pulling.board, pulling.budget);
    let mut waiting: Vec<_> = goals.iter().collect();
    waiting.sort_by_key(|&goal| pulling.distances.nearest(goal));
    let mut filled = goals;
    let regions = board.regions(board.floor - filled).take(1000);
    let mut reach = regions.max_by_key(Bits::len).unwrap_or(Bits::EMPTY);
    let mut trips = Trips::new(board.layout);
    let mut obstacles = pulling.walls.clone();
    obstacles.load(filled.iter());
    let mut order = Vec::new();
    while !waiting.is_empty() {
        let before = order.len();
        for &goal in &waiting {
            budget.check()?;
            trips.start([(goal, board.sides(goal, &reach))]);
            let mut stops = 0;
            let escapes = obstacles.without(goal, |obstacles| {
                trips.find(
                    Way::Pull,
                    obstacles,
                    |to, side| pulling.distances.is_live(to, side),
                    |stop| {
                        stops += 1;
                        stops == CLEAR_STOPS
                            || (pulling.targets.has(stop.square()) && !goals.has(stop.square()))
                    },
                )
            });
            budget.spend(stops + obstacles.take_work());
            if escapes.is_some() {
                order.push(goal);
                filled.remove(goal);
                obstacles.remove(goal);
                reach |= board.flood(Bits::single(goal), &(board.floor - filled - reach));
                budget.spend(N / 2);
            }
        }
        waiting.retain(|&goal| filled.has(goal));
        if order.len() == before {
            break;
        }
    }
    order.append(&mut waiting);
    order.reverse();
    Ok(order)
}
