//! How the work is divided among the strategies, by the kind of level.

use crate::board::Board;
use crate::problem::Problem;

/// With fewer ways than this to place the boxes, a search can cover much of what is reachable.
const TIGHT_PLACEMENTS: f64 = 1e11;

/// With more, sprints from the two ends seldom meet.
const SPRINTABLE_PLACEMENTS: f64 = 1e18;

/// With more boxes times floor squares than this, listing every move of every box is slow.
const SPRAWLING: usize = 8_000;

/// Each pair is for the search that pushes, then the one that pulls.
pub(super) struct Shares {
    pub(super) exact: [u64; 2],
    pub(super) planned: [u64; 2],
    pub(super) scattered: [u64; 2],
    pub(super) nearest: [u64; 2],
    pub(super) placed: [u64; 2],
    pub(super) delivery: u64,
}

impl Shares {
    const ROOMY: Self = Self {
        exact: [3, 2],
        planned: [36, 15],
        scattered: [13, 13],
        nearest: [7, 4],
        placed: [3, 4],
        delivery: 0,
    };

    /// With few placements, the greedy searches of the two directions soon reach a common position,
    /// so they get most of the work.
    const TIGHT: Self = Self {
        exact: [4, 3],
        planned: [16, 8],
        scattered: [10, 8],
        nearest: [35, 12],
        placed: [2, 2],
        delivery: 0,
    };

    pub(super) fn of<const N: usize>(pushing: &Problem<N>) -> Self {
        let boxes = pushing.board.layout.boxes.len();
        if Board::<N>::WIDE {
            Self {
                delivery: 100,
                ..Self::ROOMY
            }
        } else if boxes * pushing.board.floor.len() > SPRAWLING {
            Self {
                delivery: 20,
                ..Self::ROOMY
            }
        } else if placements(pushing) < TIGHT_PLACEMENTS {
            Self::TIGHT
        } else {
            Self::ROOMY
        }
    }
}

/// The shares of the lanes that join after the opening, beside the others' hundred or so.
pub(super) struct LateShares {
    /// For each direction's first round, which is short unless the board is huge.
    pub(super) first_inspection: u64,
    pub(super) inspection: u64,
    /// For each of the four.
    pub(super) sprint: u64,
    pub(super) converging: u64,
}

impl LateShares {
    pub(super) fn of<const N: usize>(pushing: &Problem<N>) -> Self {
        let boxes = &pushing.board.layout.boxes;
        let stored = boxes.iter().filter(|&&at| pushing.targets.has(at)).count();
        let (sprint, converging) = if Board::<N>::WIDE {
            (0, 0)
        } else if 4 * stored >= 3 * boxes.len() {
            (16, 50)
        } else if placements(pushing) < TIGHT_PLACEMENTS {
            (60, 10)
        } else if placements(pushing) < SPRINTABLE_PLACEMENTS {
            (16, 12)
        } else {
            (3, 10)
        };
        Self {
            first_inspection: if Board::<N>::WIDE { 5 } else { 100 },
            inspection: 2,
            sprint,
            converging,
        }
    }
}

/// In how many ways the boxes can stand on live squares.
fn placements<const N: usize>(pushing: &Problem<N>) -> f64 {
    let (boxes, live) = (pushing.board.layout.boxes.len(), pushing.live.len());
    let choices = |placed| live.saturating_sub(placed) as f64 / (placed + 1) as f64;
    (0..boxes).map(choices).product()
}
