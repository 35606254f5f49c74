//! For large, open maps: fills the goals one at a time, each with the nearest box that can come.
//!
//! After a round that fails, the boxes that were not delivered each reserve a goal for the next
//! round, and the goals that stayed empty are filled earlier.

mod order;
mod round;

use crate::Limit;
use crate::board::{Bits, Square, Trips, scramble};
use crate::problem::Problem;
use crate::progress::Progress;
use crate::roots::likely_ending;
use order::filling_order;
use round::Round;

const MAX_ROUNDS: u64 = 60;

pub(crate) struct Delivery<'a, const N: usize> {
    problem: &'a Problem<'a, N>,
    seed: u64,
    rounds: u64,
    order: Vec<Square>,
    /// The start squares of boxes that were left over, latest first.
    leftover_boxes: Vec<Square>,
    round: Round<'a, N>,
}

impl<'a, const N: usize> Delivery<'a, N> {
    pub(crate) fn new(
        pushing: &'a Problem<'a, N>,
        pulling: &Problem<N>,
        seed: u64,
    ) -> Result<Self, Limit> {
        let goals = if pushing.required.is_empty() {
            likely_ending(pulling)?
        } else {
            pushing.required
        };
        let order = filling_order(pulling, goals)?;
        Ok(Self {
            problem: pushing,
            seed,
            rounds: 0,
            round: Round::new(pushing, &order, &[]),
            order,
            leftover_boxes: Vec::new(),
        })
    }

    pub(crate) fn advance(&mut self) -> Result<Progress, Limit> {
        if self.round.advance()? {
            return Ok(Progress::Searching);
        }
        if let Some(moves) = self.round.solution() {
            return Ok(Progress::Solved(moves));
        }
        self.rounds += 1;
        if self.rounds == MAX_ROUNDS {
            return Ok(Progress::GaveUp);
        }
        self.learn_from_failure();
        self.round = Round::new(self.problem, &self.order, &self.reservations()?);
        Ok(Progress::Searching)
    }

    fn learn_from_failure(&mut self) {
        let left: Bits<N> = self.round.undelivered().collect();
        self.leftover_boxes.retain(|&square| !left.has(square));
        self.leftover_boxes.splice(..0, left.iter());
        let unfilled: Bits<N> = self.round.unfilled().collect();
        let salt = scramble(self.seed << 32 | self.rounds);
        let mut ranked: Vec<_> = self.order.iter().copied().enumerate().collect();
        for (place, goal) in &mut ranked {
            if unfilled.has(*goal) {
                *place = scramble(salt ^ *goal as u64) as usize % (*place / 2 + 1);
            }
        }
        ranked.sort_by_key(|&(place, goal)| (place, !unfilled.has(goal)));
        self.order = ranked.into_iter().map(|(_, goal)| goal).collect();
    }

    /// Pairs each leftover box with the nearest goal that is left, on the empty board.
    fn reservations(&self) -> Result<Vec<(Square, Square)>, Limit> {
        let problem = self.problem;
        let mut trips = Trips::new(problem.board.layout);
        let mut free: Bits<N> = self.order.iter().copied().collect();
        let mut pairs = Vec::new();
        for &square in &self.leftover_boxes {
            problem.budget.check()?;
            let nearest = problem.nearest_by_pushes(&mut trips, square, |goal| free.has(goal));
            let own = Some(square).filter(|&square| free.has(square));
            if let Some(goal) = own.or(nearest) {
                free.remove(goal);
                pairs.push((square, goal));
            }
        }
        Ok(pairs)
    }

    /// Its buffers all grow with the board.
    pub(crate) fn bytes(&self) -> usize {
        80 * self.problem.board.layout.size()
    }
}
