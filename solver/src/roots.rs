//! The positions that a search starts from.

use crate::board::{Bits, Square, Way};
use crate::course::{Course, Position};

/// With spare goals the boxes can end in many ways. Beyond this many, only one is tried.
const MAX_ENDINGS: usize = 256;
const MAX_ROOT_WORDS: usize = 1 << 16;

/// Shows that a set of roots leaves out no way to start. Only this module makes one.
pub(crate) struct Complete(());

pub(crate) struct Roots<const N: usize> {
    pub(crate) positions: Vec<Position<N>>,
    pub(crate) complete: Option<Complete>,
}

impl<const N: usize> Roots<N> {
    /// The level's start when pushing; when pulling, each solved position and player region.
    pub(crate) fn of(course: &Course<N>) -> Self {
        let (board, layout) = (course.board, course.board.layout);
        let mut roots = Self {
            positions: Vec::new(),
            complete: Some(Complete(())),
        };
        if course.way == Way::Push {
            roots.positions.push(course.start());
            return roots;
        }
        let mut goals = layout.goals.clone();
        goals.retain(|&goal| course.live.has(goal));
        let endings = subsets(&goals, layout.boxes.len()).unwrap_or_else(|| {
            roots.complete = None;
            vec![likely_ending(course, goals)]
        });
        for boxes in endings {
            for reach in board.regions(board.floor - boxes) {
                course.budget.spend(2 * N);
                if roots.positions.len() * N > MAX_ROOT_WORDS {
                    roots.complete = None;
                    return roots;
                }
                roots.positions.push(Position { boxes, reach });
            }
        }
        roots
    }
}

/// Every way to choose `count` of the squares, unless there are too many.
fn subsets<const N: usize>(squares: &[Square], count: usize) -> Option<Vec<Bits<N>>> {
    let mut all = Vec::new();
    let Some(spare) = squares.len().checked_sub(count) else {
        return Some(all);
    };
    let mut chosen: Vec<_> = (0..count).collect();
    while all.len() < MAX_ENDINGS {
        all.push(chosen.iter().map(|&index| squares[index]).collect());
        let Some(last) = (0..count).rfind(|&slot| chosen[slot] < slot + spare) else {
            return Some(all);
        };
        let first = chosen[last] + 1;
        for (index, slot) in (first..).zip(&mut chosen[last..]) {
            *slot = index;
        }
    }
    None
}

/// Gives each box the nearest goal that is left.
fn likely_ending<const N: usize>(course: &Course<N>, mut goals: Vec<Square>) -> Bits<N> {
    let distances = &course.distances;
    let Some(boxes) = distances.columns() else {
        goals.sort_by_key(|&goal| distances.nearest(goal));
        return goals.into_iter().take(course.targets.len()).collect();
    };
    let mut ending = Bits::EMPTY;
    for column in 0..boxes {
        let free = goals.iter().filter(|&&goal| !ending.has(goal));
        if let Some(&goal) = free.min_by_key(|&&goal| distances.row(goal)[column]) {
            ending.insert(goal);
        }
    }
    ending
}
