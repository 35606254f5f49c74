//! The positions that a search starts from.

use itertools::Itertools;

use crate::Limit;
use crate::board::{Bits, Square, Trips, Way};
use crate::position::Position;
use crate::problem::Problem;

/// With spare goals the boxes can end in many ways. Beyond this many, only one is tried.
const MAX_ENDINGS: usize = 256;

/// Roots that take more memory than this are left out, and the search then proves nothing.
const MAX_ROOT_WORDS: usize = 1 << 15;

/// Shows that a set of roots leaves out no way to start. Only this module makes one.
pub(crate) struct Complete(());

pub(crate) struct Roots<const N: usize> {
    pub(crate) positions: Vec<Position<N>>,
    pub(crate) complete: Option<Complete>,
}

impl<const N: usize> Roots<N> {
    /// The level's start when pushing; when pulling, each solved position and player region.
    pub(crate) fn of(problem: &Problem<N>) -> Self {
        let (board, layout) = (problem.board, problem.board.layout);
        let mut roots = Self {
            positions: Vec::new(),
            complete: Some(Complete(())),
        };
        if problem.way == Way::Push {
            roots.positions.push(problem.start());
            return roots;
        }
        let mut goals = layout.goals.clone();
        goals.retain(|&goal| problem.live.has(goal));
        let endings = subsets(&goals, layout.boxes.len()).unwrap_or_else(|| {
            roots.complete = None;
            likely_ending(problem).into_iter().collect()
        });
        for boxes in endings {
            for reach in board.regions(board.floor - boxes) {
                problem.budget.spend(2 * N);
                if roots.positions.len() * N > MAX_ROOT_WORDS {
                    roots.complete = None;
                    return roots;
                }
                if layout.finish.is_none_or(|square| reach.has(square)) {
                    roots.positions.push(Position { boxes, reach });
                }
            }
        }
        roots
    }

    pub(crate) fn bytes(&self) -> usize {
        self.positions.capacity() * size_of::<Position<N>>()
    }
}

/// Every way to choose `count` of the squares, unless there are too many.
fn subsets<const N: usize>(squares: &[Square], count: usize) -> Option<Vec<Bits<N>>> {
    let ways = squares.iter().copied().combinations(count);
    let all: Vec<_> = ways.take(MAX_ENDINGS + 1).map(Bits::from_iter).collect();
    (all.len() <= MAX_ENDINGS).then_some(all)
}

/// Chooses among spare goals: each box takes the nearest that is left.
pub(crate) fn likely_ending<const N: usize>(problem: &Problem<N>) -> Result<Bits<N>, Limit> {
    let layout = problem.board.layout;
    let goals: Bits<N> = layout.goals.iter().copied().collect();
    let mut trips = Trips::new(layout);
    let mut ending = goals & layout.boxes.iter().copied().collect();
    let mut loose: Vec<_> = layout
        .boxes
        .iter()
        .copied()
        .filter(|&square| !goals.has(square))
        .collect();
    // A box against a wall can reach fewer goals, so it is assigned first.
    loose.sort_by_key(|&square| problem.walls.free_sides(square).count_ones());
    for square in loose {
        problem.budget.check()?;
        let left = goals - ending;
        let nearest = problem.nearest_by_pushes(&mut trips, square, |goal| left.has(goal));
        if let Some(goal) = nearest.or_else(|| left.first()) {
            ending.insert(goal);
        }
    }
    Ok(ending)
}
