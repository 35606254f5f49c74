//! Finds the boxes that are unlikely to be part of a deadlock: they can go back and forth, or far.

use super::peel::grown;
use crate::board::{Bits, Obstacles, Trips};
use crate::position::Position;
use crate::problem::Problem;

/// A box that can be moved this many times counts as free.
const FAR: u32 = 6;

/// The buffers for finding free boxes.
pub(super) struct FreeBoxes {
    obstacles: Obstacles,
    trips: Trips,
}

impl FreeBoxes {
    pub(super) fn new<const N: usize>(problem: &Problem<N>) -> Self {
        Self {
            obstacles: problem.walls.clone(),
            trips: Trips::new(problem.board.layout),
        }
    }

    /// The position without them, nor those that come free once they are gone.
    pub(super) fn delete<const N: usize>(
        &mut self,
        problem: &Problem<N>,
        mut position: Position<N>,
    ) -> Position<N> {
        let board = problem.board;
        loop {
            problem.budget.spend(2 + 2 * N);
            let mut free = shuttling_boxes(problem, &position);
            if free.is_empty() {
                free = self.travelling_boxes(problem, &position);
            }
            if free.is_empty() || problem.budget.check().is_err() {
                return position;
            }
            position.boxes -= free;
            position.reach = grown(board, &position, free);
        }
    }

    /// The boxes that can be moved [`FAR`].
    fn travelling_boxes<const N: usize>(
        &mut self,
        problem: &Problem<N>,
        position: &Position<N>,
    ) -> Bits<N> {
        let mut free = Bits::EMPTY;
        let movable = problem.movable(position);
        if movable.is_empty() {
            return free;
        }
        self.obstacles.load(position.boxes.iter());
        for square in movable.iter() {
            self.trips
                .start([(square, problem.board.sides(square, &position.reach))]);
            let found = self.obstacles.without(square, |obstacles| {
                let allowed = |to, side| problem.distances.is_live(to, side);
                self.trips
                    .find(problem.way, obstacles, allowed, |stop| stop.length >= FAR)
            });
            problem
                .budget
                .spend(4 + self.obstacles.take_work() + self.trips.stops().len());
            if found.is_some() {
                free.insert(square);
            }
            if problem.budget.check().is_err() {
                break;
            }
        }
        free
    }
}

/// The boxes with room in the player's region to be moved one step and back.
fn shuttling_boxes<const N: usize>(problem: &Problem<N>, position: &Position<N>) -> Bits<N> {
    let (board, reach) = (problem.board, &position.reach);
    let along = |ahead: usize, behind: usize| {
        let (front, back) = (board.shifted(reach, behind), board.shifted(reach, ahead));
        let longer = board.shifted(&(front & problem.live), behind)
            | board.shifted(&(back & problem.live), ahead);
        front & back & longer
    };
    (along(0, 2) | along(1, 3)) & position.boxes
}
