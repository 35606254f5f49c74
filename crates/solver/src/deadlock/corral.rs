//! PI-corral pruning: when the player is fenced out of an area whose fence can only be pushed
//! inward, and every such push can be made now, one of them may as well come first.

use crate::board::{Bits, Way, opposite};
use crate::position::Position;
use crate::problem::Problem;

/// The boxes whose moves are enough to try: a fence with the fewest pushes, or else all of them.
/// It loses neither a solution nor a shortest one. `unfilled` are empty squares that must still
/// get a box.
pub(crate) fn boxes_to_move<const N: usize>(
    problem: &Problem<N>,
    position: &Position<N>,
    unfilled: &Bits<N>,
) -> Bits<N> {
    let board = problem.board;
    let mut best = (usize::MAX, position.boxes);
    if problem.way == Way::Pull {
        return best.1;
    }
    let fenced_off = board.floor - position.boxes - position.reach;
    for area in board.regions(fenced_off) {
        if let Some(corral) = close(problem, position, area, &fenced_off)
            && (!corral.fence.is_within(&problem.targets) || corral.area.meets(unfilled))
            && corral.pushes < best.0
        {
            best = (corral.pushes, corral.fence);
        }
        if problem.budget.check().is_err() {
            break;
        }
    }
    best.1
}

struct Corral<const N: usize> {
    area: Bits<N>,
    fence: Bits<N>,
    pushes: usize,
}

/// Grows `area` by the boxes and corrals in the way until every possible first push of its fence
/// is inward and available, or one turns out to go outward.
fn close<const N: usize>(
    problem: &Problem<N>,
    &Position { boxes, reach }: &Position<N>,
    mut area: Bits<N>,
    fenced_off: &Bits<N>,
) -> Option<Corral<N>> {
    let board = problem.board;
    let mut fence = Bits::EMPTY;
    loop {
        problem.budget.spend(2 + 2 * N);
        fence |= board.around(&area) & boxes;
        let (stands, landings) = (board.floor - fence - area, problem.live - fence);
        let (mut in_the_way, mut pushes) = (Bits::EMPTY, 0);
        for heading in 0..4 {
            let possible = board.sources(Way::Push, heading, &stands, &landings) & fence;
            let available = possible & board.shifted(&reach, heading);
            let landed = board.shifted(&available, heading);
            if landed.meets(&reach) {
                return None;
            }
            in_the_way |=
                board.shifted(&(possible - available), opposite(heading)) | (landed - area);
            pushes += available.len();
        }
        if in_the_way.is_empty() {
            return Some(Corral {
                area,
                fence,
                pushes,
            });
        }
        fence |= in_the_way & boxes;
        area |= board.flood(in_the_way - boxes, fenced_off);
    }
}
