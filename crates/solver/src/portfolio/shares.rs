//! How the work is divided among the strategies, by the kind of level.

use crate::board::Board;
use crate::problem::Problem;

/// With fewer ways than this to place the boxes, a search can cover much of what is reachable.
const TIGHT_PLACEMENTS: f64 = 1e11;

/// With more, sprints from the two ends seldom meet.
const SPRINTABLE_PLACEMENTS: f64 = 1e16;

/// With more boxes times floor squares than this, listing every move of every box is slow.
const SPRAWLING: usize = 8_000;

/// A thread's part in a search. Two threads do little more than one with a search that gains by
/// going on, and twice as much with those that keep starting afresh. So after the opening, each of
/// a pair takes as much as it can of one kind.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Role {
    Alone,
    Persisting,
    Restarting,
}

/// Each pair is for the search that pushes, then the one that pulls.
#[derive(Clone, Copy)]
pub(super) struct Shares {
    pub(super) exact: [u64; 2],
    /// For each of a direction's two.
    pub(super) sprint: [u64; 2],
    pub(super) planned: [u64; 2],
    pub(super) scattered: [u64; 2],
    pub(super) nearest: [u64; 2],
    pub(super) placed: [u64; 2],
    pub(super) converging: u64,
}

impl Shares {
    const ROOMY_OPENING: Self = Self {
        exact: [3, 2],
        sprint: [0, 0],
        planned: [36, 15],
        scattered: [13, 13],
        nearest: [7, 4],
        placed: [3, 4],
        converging: 0,
    };

    /// With few placements, the greedy searches of the two directions soon reach a common position,
    /// so they get most of the work.
    const TIGHT_OPENING: Self = Self {
        exact: [4, 3],
        planned: [16, 8],
        scattered: [10, 8],
        nearest: [35, 12],
        placed: [2, 2],
        ..Self::ROOMY_OPENING
    };

    const ROOMY: Self = Self {
        exact: [2, 1],
        sprint: [2, 1],
        planned: [18, 8],
        scattered: [8, 10],
        nearest: [2, 1],
        placed: [1, 1],
        converging: 50,
    };

    const SPRINTABLE: Self = Self {
        sprint: [8, 6],
        converging: 36,
        ..Self::ROOMY
    };

    const TIGHT: Self = Self {
        exact: [3, 2],
        sprint: [32, 28],
        planned: [14, 5],
        scattered: [6, 5],
        converging: 24,
        ..Self::ROOMY
    };

    pub(super) fn of_opening<const N: usize>(pushing: &Problem<N>) -> Self {
        if delivery_share(pushing) == 0 && placements(pushing) < TIGHT_PLACEMENTS {
            Self::TIGHT_OPENING
        } else {
            Self::ROOMY_OPENING
        }
    }

    pub(super) fn after_opening<const N: usize>(pushing: &Problem<N>, role: Role) -> Self {
        let boxes = &pushing.board.layout.boxes;
        let stored = boxes.iter().filter(|&&at| pushing.targets.has(at)).count();
        let shares = match placements(pushing) {
            _ if Board::<N>::WIDE => return Self::of_opening(pushing),
            ..TIGHT_PLACEMENTS => Self::TIGHT,
            ..SPRINTABLE_PLACEMENTS => Self::SPRINTABLE,
            // Few of the boxes of a nearly packed level can move at any time.
            _ if 4 * stored >= 3 * boxes.len() => Self {
                planned: [6, 4],
                converging: 60,
                ..Self::SPRINTABLE
            },
            _ => Self::ROOMY,
        };
        shares.for_role(role)
    }

    /// Keeps each lane's total over a pair of threads, but leaves none without work.
    fn for_role(mut self, role: Role) -> Self {
        let sum = |pair: [u64; 2]| pair[0] + pair[1];
        let persisting = sum(self.exact) + 2 * sum(self.sprint);
        let pairs = [self.planned, self.scattered, self.nearest, self.placed];
        let restarting = pairs.map(sum).iter().sum::<u64>() + self.converging;
        let swapped = persisting.min(restarting);
        let (persists, restarts) = match role {
            Role::Alone => return self,
            Role::Persisting => (persisting + swapped, restarting - swapped),
            Role::Restarting => (persisting - swapped, restarting + swapped),
        };
        for share in self.exact.iter_mut().chain(&mut self.sprint) {
            *share = (*share * persists / persisting).max(1);
        }
        let pairs = [
            &mut self.planned,
            &mut self.scattered,
            &mut self.nearest,
            &mut self.placed,
        ];
        for share in pairs.into_iter().flatten().chain([&mut self.converging]) {
            *share = (*share * restarts / restarting).max(1);
        }
        self
    }
}

/// It is the same before and after the opening, and for every role.
pub(super) fn delivery_share<const N: usize>(pushing: &Problem<N>) -> u64 {
    let board = pushing.board;
    if Board::<N>::WIDE {
        100
    } else if board.layout.boxes.len() * board.floor.len() > SPRAWLING {
        20
    } else {
        0
    }
}

/// In how many ways the boxes can stand on live squares.
fn placements<const N: usize>(pushing: &Problem<N>) -> f64 {
    let (boxes, live) = (pushing.board.layout.boxes.len(), pushing.live.len());
    let choices = |placed| live.saturating_sub(placed) as f64 / (placed + 1) as f64;
    (0..boxes).map(choices).product()
}
