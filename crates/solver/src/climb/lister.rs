//! Picks the moves worth trying in one position, and estimates their scores.

use super::judge::{Judge, Score};
use crate::board::{Bits, Square, Stop};
use crate::fess::Shape;
use crate::position::{Move, Position};
use crate::problem::Problem;
use crate::tree::NodeId;

/// Of the places that a box can go to, the nearest and the best are kept, this many of each.
const NEAREST_STOPS: usize = 2;
const BEST_STOPS: usize = 4;

#[derive(Clone, Copy)]
pub(super) struct Candidate {
    pub(super) parent: NodeId,
    pub(super) step: Move,
    /// The part of its score that is for the shape of the floor.
    pub(super) shape: Score,
    /// Until it is known, the candidate waits under an estimate.
    pub(super) score: Option<Score>,
}

pub(super) struct Lister<'a, const N: usize> {
    problem: &'a Problem<'a, N>,
    judge: &'a Judge<'a, N>,
    parent: NodeId,
    position: &'a Position<N>,
    price: Score,
    moves: Vec<(Score, Candidate)>,
}

impl<'a, const N: usize> Lister<'a, N> {
    pub(super) fn new(
        problem: &'a Problem<'a, N>,
        judge: &'a Judge<'a, N>,
        parent: NodeId,
        position: &'a Position<N>,
    ) -> Self {
        Self {
            problem,
            judge,
            parent,
            position,
            price: judge.price(&position.boxes),
            moves: Vec::with_capacity(64),
        }
    }

    /// For the box on `from`, without which the floor has the shape `lifted`.
    pub(super) fn best_moves(
        &mut self,
        from: Square,
        lifted: Shape,
        stops: &[Stop],
    ) -> &[(Score, Candidate)] {
        let (board, judge) = (self.problem.board, self.judge);
        self.problem.budget.spend(12 + N + 2 * stops.len());
        let (boxes, reach) = (self.position.boxes.without(from), self.position.reach);
        let reach = reach | board.flood(Bits::single(from), &(board.floor - boxes - reach));
        let others =
            self.price - judge.price_at(from) + judge.of_disorder(&Position { boxes, reach });
        self.moves.clear();
        self.moves.extend(stops.iter().map(|stop| {
            let candidate = Candidate {
                parent: self.parent,
                step: Move::new(from, stop.square(), stop.side()),
                shape: judge.of_shape(lifted.with(stop)),
                score: None,
            };
            let own = judge.price_at(stop.square()) + judge.of_stop(stop, &boxes);
            (others + own + candidate.shape, candidate)
        }));
        if stops.len() > NEAREST_STOPS + BEST_STOPS {
            self.moves[NEAREST_STOPS..].select_nth_unstable_by_key(BEST_STOPS, |it| it.0);
            self.moves.truncate(NEAREST_STOPS + BEST_STOPS);
        }
        &self.moves
    }
}
