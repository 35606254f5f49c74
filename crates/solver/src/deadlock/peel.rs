//! Finds the boxes that can never move again.

use crate::board::{Bits, Board, Way};
use crate::budget::Budget;
use crate::position::Position;

/// Deletes every box, other than the `fixed` ones, that can be moved one step onto `landings`, lets
/// the player's region grow, and repeats. The boxes left can never move, and the player never
/// leaves the region left.
pub(crate) fn peel<const N: usize>(
    board: &Board<N>,
    way: Way,
    landings: &Bits<N>,
    fixed: &Bits<N>,
    mut position: Position<N>,
    budget: &Budget,
) -> Position<N> {
    loop {
        budget.spend(1 + N);
        let free_landings = *landings - position.boxes;
        let movable =
            board.any_sources(way, &position.reach, &free_landings) & (position.boxes - *fixed);
        if movable.is_empty() {
            return position;
        }
        position.boxes -= movable;
        // A long chain of boxes can take many rounds. If the budget runs out first, no box is
        // reported as stuck.
        if position.boxes.is_empty() || budget.check().is_err() {
            return Position {
                boxes: Bits::EMPTY,
                reach: board.floor,
            };
        }
        position.reach = grown(board, &position, movable);
    }
}

/// The player's region once the boxes on `vacated`, each next to it, are gone.
#[inline]
pub(crate) fn grown<const N: usize>(
    board: &Board<N>,
    position: &Position<N>,
    vacated: Bits<N>,
) -> Bits<N> {
    position.reach | board.flood(vacated, &(board.floor - position.boxes - position.reach))
}
