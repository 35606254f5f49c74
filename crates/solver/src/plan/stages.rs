//! A plan, as the squares that must hold a box at each stage.

use super::terrain::{destinations, walking_distances};
use crate::board::{Bits, Square, Trips, scramble};
use crate::problem::Problem;

/// One forward step: a box arrives on `to`, from a parking square or from anywhere.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Placement {
    pub(super) from: Option<Square>,
    pub(super) to: Square,
}

#[derive(Clone, PartialEq, Eq)]
pub(crate) struct Plan<const N: usize> {
    /// The boxes that the planner could not clear. They are placed first, in any order.
    pub(super) leftover: Bits<N>,
    pub(super) placements: Vec<Placement>,
}

pub(super) struct Stage<const N: usize> {
    pub(super) occupied: Bits<N>,
    /// The squares from which no box can be delivered at this stage or later.
    pub(super) cut_off: Bits<N>,
    /// Whether more squares are cut off than a stage earlier, while deliveries remain.
    pub(super) is_deadline: bool,
    /// The deliveries made so far.
    pub(super) delivered: usize,
    /// For each square, the walk to the nearest that the next deadline cuts off.
    pub(super) steps_from_danger: Vec<u16>,
    /// For each square, the walk to where the next box goes.
    pub(super) steps_from_next: Vec<u16>,
}

impl<const N: usize> Plan<N> {
    /// Joins consecutive moves of one box.
    pub(super) fn new(leftover: Bits<N>, steps: impl Iterator<Item = Placement>) -> Self {
        let mut placements: Vec<Placement> = Vec::new();
        for step in steps {
            match placements.last_mut() {
                Some(last) if step.from == Some(last.to) => last.to = step.to,
                _ => placements.push(step),
            }
        }
        placements.retain(|step| step.from != Some(step.to));
        Self {
            leftover,
            placements,
        }
    }

    /// Only the order in which the goals get their final box.
    pub(super) fn without_parking(self) -> Self {
        let is_final = |&(index, step): &(usize, &Placement)| {
            self.placements[index + 1..]
                .iter()
                .all(|later| later.from != Some(step.to))
        };
        let last = self.placements.iter().enumerate().filter(is_final);
        Self {
            leftover: self.settled_leftover(),
            placements: last
                .map(|(_, step)| Placement {
                    from: None,
                    to: step.to,
                })
                .collect(),
        }
    }

    pub(crate) fn digest(&self) -> u64 {
        let squares = self
            .placements
            .iter()
            .flat_map(|step| [step.from.unwrap_or(0), step.to]);
        squares.fold(self.leftover.digest(), |hash, square| {
            scramble(hash ^ square as u64)
        })
    }

    /// The leftover boxes that never move again.
    pub(super) fn settled_leftover(&self) -> Bits<N> {
        self.leftover
            - self
                .placements
                .iter()
                .filter_map(|step| step.from)
                .collect()
    }

    /// The stage before any placement, then one after each.
    pub(super) fn stages(&self, problem: &Problem<N>) -> Vec<Stage<N>> {
        let mut trips = Trips::new(problem.board.layout);
        let mut obstacles = problem.walls.clone();
        let (mut occupied, mut delivered) = (self.leftover, 0);
        let mut stages = Vec::new();
        for next in self.placements.iter().map(Some).chain([None]) {
            let square: Bits<N> = next.iter().map(|step| step.to).collect();
            let is_delivery = next.is_some_and(|step| step.from.is_none());
            let mut cut_off = problem.live;
            if is_delivery {
                obstacles.load(occupied.iter());
                problem.budget.spend(obstacles.take_work());
                cut_off -= destinations(
                    problem,
                    &mut trips,
                    (problem.way.reversed(), &obstacles),
                    &square,
                );
            }
            stages.push(Stage {
                occupied,
                cut_off,
                is_deadline: false,
                delivered,
                steps_from_danger: Vec::new(),
                steps_from_next: walking_distances(problem, &square),
            });
            delivered += usize::from(is_delivery);
            occupied = (occupied - next.and_then(|step| step.from).into_iter().collect()) | square;
        }
        mark_deadlines(problem, &mut stages, delivered);
        stages
    }
}

/// Works back from the last stage, since a square is cut off only if no later delivery can use it.
fn mark_deadlines<const N: usize>(
    problem: &Problem<N>,
    stages: &mut [Stage<N>],
    deliveries: usize,
) {
    let mut danger = Bits::EMPTY;
    for number in (0..stages.len()).rev() {
        if let [earlier, later, ..] = &mut stages[number..] {
            earlier.cut_off &= later.cut_off;
            let newly_cut = later.cut_off - earlier.cut_off - later.occupied;
            later.is_deadline = later.delivered < deliveries && !newly_cut.is_empty();
            if later.is_deadline && !newly_cut.is_within(&problem.targets) {
                danger = later.cut_off - problem.targets;
            }
        }
        stages[number].steps_from_danger = walking_distances(problem, &danger);
    }
}
