//! Scores positions for a climb: near the targets, with the floor open and the loose boxes apart.

use std::rc::Rc;

use crate::board::{Bits, Square, Stop};
use crate::distances::Distances;
use crate::fess::Shape;
use crate::matching::Matching;
use crate::position::Position;
use crate::problem::Problem;

/// Lower is better.
pub(super) type Score = i32;

/// Distances are cut to this, so that no sum overflows.
const FAR: i32 = 10_000;

/// What a stall adds to the price of a square on which it left a box, and takes from that of a
/// target which it left empty.
const BOX_BLAME: Score = 27;
const TARGET_BLAME: Score = 18;

/// Each stall first forgives one part in this many of the earlier blame.
const FORGIVENESS: Score = 8;

/// What each fault costs. A *loose* box is one that is on no target.
#[derive(Clone, Copy)]
struct Weights {
    /// Each push that the matching needs.
    distance: Score,
    region: Score,
    blocked_loop: Score,
    loose_box: Score,
    /// Each box that a loose one touches.
    contact: Score,
    /// Each loose box that cannot be moved now.
    stuck_box: Score,
    /// Each empty target that the player cannot reach.
    hidden_target: Score,
    /// Each square that the player cannot reach, next to a loose box or an empty target.
    hidden_square: Score,
}

impl Weights {
    /// No one balance suits every level, so `dice` halves or doubles each at random.
    fn drawn(mut dice: u64) -> Self {
        let mut around = |usual: Score| {
            let weight = (usual << (dice % 3)) / 2;
            dice /= 3;
            weight
        };
        Self {
            distance: around(2),
            region: around(28),
            blocked_loop: around(8),
            loose_box: around(24),
            contact: around(8),
            stuck_box: around(2),
            hidden_target: around(4),
            hidden_square: around(3),
        }
    }
}

pub(super) struct Judge<'a, const N: usize> {
    problem: &'a Problem<'a, N>,
    weights: Weights,
    targets: Bits<N>,
    matching: Matching<N>,
    table_bytes: usize,
    /// For each square, what earlier stalls have added to the price of a box on it.
    blame: Vec<Score>,
    /// For each square, the price of a box on it, near the position last given to `set_prices`.
    prices: Vec<Score>,
    base_price: Score,
}

impl<'a, const N: usize> Judge<'a, N> {
    pub(super) fn new(
        problem: &'a Problem<'a, N>,
        targets: Bits<N>,
        distances: Distances,
        seed: u64,
    ) -> Self {
        let squares = problem.board.layout.size();
        Self {
            problem,
            weights: Weights::drawn(seed),
            targets,
            table_bytes: distances.bytes(),
            matching: Matching::new(Rc::new(distances)),
            blame: vec![0; squares],
            prices: vec![0; squares],
            base_price: 0,
        }
    }

    /// The loose boxes and the empty targets.
    pub(super) fn unfinished(&self, boxes: &Bits<N>) -> Bits<N> {
        *boxes ^ self.targets
    }

    /// The boxes' distance and blame, unless they cannot all get to a target.
    pub(super) fn exact_price(&mut self, boxes: &Bits<N>) -> Option<Score> {
        let distance = self.matching.solve(boxes, self.problem.budget)? as Score;
        let blame: Score = boxes.iter().map(|square| self.blame[square]).sum();
        Some(self.weights.distance * distance + blame)
    }

    /// Makes [`Judge::price`] exact for `boxes`.
    pub(super) fn set_prices(&mut self, boxes: &Bits<N>) -> Option<Score> {
        let (exact, live) = (self.exact_price(boxes)?, &self.problem.live);
        let work = live.len() * (1 + boxes.len() / 32);
        self.problem.budget.spend(work);
        for square in live.iter() {
            let distance = self.matching.worth(square).min(FAR);
            self.prices[square] = self.weights.distance * distance + self.blame[square];
        }
        self.base_price += exact - self.price(boxes);
        Some(exact)
    }

    /// A quick estimate of [`Judge::exact_price`], which errs on the low side.
    pub(super) fn price(&self, boxes: &Bits<N>) -> Score {
        self.problem
            .budget
            .spend(N + self.problem.board.layout.boxes.len() / 8);
        let prices = boxes.iter().map(|square| self.prices[square]);
        self.base_price + prices.sum::<Score>()
    }

    pub(super) fn price_at(&self, square: Square) -> Score {
        self.prices[square]
    }

    pub(super) fn of_shape(&self, shape: Shape) -> Score {
        self.weights.region * shape.regions as Score
            + self.weights.blocked_loop * shape.loops as Score
    }

    /// How much is left to do, and how hard it is to get at.
    pub(super) fn of_disorder(&self, position: &Position<N>) -> Score {
        let (board, weights, boxes) = (self.problem.board, &self.weights, &position.boxes);
        self.problem.budget.spend(2 + 2 * N);
        let count = |squares: Bits<N>| squares.len() as Score;
        let loose = *boxes - self.targets;
        let hidden = board.floor - *boxes - position.reach;
        let contacts = (0..4).map(|side| count(board.shifted(boxes, side) & loose));
        weights.loose_box * count(loose)
            + weights.contact * contacts.sum::<Score>()
            + weights.stuck_box * count(loose - self.problem.movable(position))
            + weights.hidden_target * count(hidden & self.targets)
            + weights.hidden_square * count(hidden & board.around(&self.unfinished(boxes)))
    }

    /// What a box that is put down at `stop`, among `others`, adds to the disorder at least.
    #[inline]
    pub(super) fn of_stop(&self, stop: &Stop, others: &Bits<N>) -> Score {
        if self.targets.has(stop.square()) {
            return 0;
        }
        let contacts = self.problem.board.sides(stop.square(), others).count_ones();
        self.weights.loose_box + self.weights.contact * contacts as Score
    }

    /// Makes what is unfinished here more urgent, so that the next try does it sooner.
    pub(super) fn blame(&mut self, boxes: &Bits<N>) {
        for blame in &mut self.blame {
            *blame -= *blame / FORGIVENESS;
        }
        for square in self.unfinished(boxes).iter() {
            let is_box = boxes.has(square);
            self.blame[square] += if is_box { BOX_BLAME } else { -TARGET_BLAME };
        }
    }

    pub(super) fn bytes(&self) -> usize {
        self.table_bytes + 2 * self.prices.len() * size_of::<Score>()
    }
}
