//! Searches the positions near a solution for a shorter one.
//!
//! Each position has a class: the point of the solution that it is most like, how many of its boxes
//! stand elsewhere, and how far ahead of that point it is. A class takes only its most promising
//! positions. That one search cuts loops, reroutes boxes, changes their order and swaps their goals.

use std::collections::BinaryHeap;

use super::anchors::Anchors;
use super::path::Path;
use super::search::{Counted, Guide, Judgement, Search};
use crate::Limit;
use crate::board::{Bits, Board, Layout, Obstacles, Way, scramble};
use crate::budget::Budget;
use crate::matching::Matching;
use crate::measure::{Cost, Measure, PUSH};
use crate::position::Move;
use crate::problem::Problem;

/// Classes share counters by their hash. This many for each push make that rare.
const COUNTERS_PER_PUSH: usize = 128;

/// Positions are in one class if their leads over an anchor are this close.
const PUSHES_PER_LEAD: i32 = 3;

/// How one search looks around a solution.
#[derive(Clone, Copy)]
pub(super) struct Scope {
    pub(super) measure: Measure,
    pub(super) counted: Counted,
    pub(super) way: Way,
    /// How many positions a class with one displaced box takes.
    pub(super) width: u32,
    pub(super) seed: u64,
}

/// Replaces `path` by the best solution found near it. One of equal cost counts too, since the next
/// search then looks somewhere new.
pub(super) fn improve<const N: usize>(
    layout: &Layout,
    path: &mut Path,
    scope: Scope,
    budget: &Budget,
) -> Result<(), Limit> {
    let (board, walls) = (Board::<N>::new(layout), Obstacles::new(layout));
    let problem = Problem::new(&board, &walls, scope.way, budget)?;
    let Some(guide) = Nearby::new(&problem, path, scope) else {
        return Ok(());
    };
    let fixed_bytes = guide.bytes() + problem.distances.bytes();
    let cost = match scope.counted {
        Counted::Pushes => path.pushes.len() as Cost * PUSH,
        Counted::Steps => path.cost,
    };
    let mut search = Search::new(&problem, guide, (scope.measure, scope.counted), cost + 1);
    let mut searched = Ok(());
    while searched.is_ok() && search.frontier().is_some() {
        search.advance();
        searched = match fixed_bytes + search.bytes() > budget.memory() {
            true => Err(Limit::Memory),
            false => budget.check(),
        };
    }
    if let Some(found) = search.take_solution() {
        *path = found;
    }
    searched
}

/// What a box on one square adds to the estimates of the pushes and of the steps that are left.
#[derive(Clone, Copy, Default)]
struct Worth {
    pushes: i32,
    /// The player has to walk out to each box, and is spared that for as far out as he is.
    steps: i32,
}

struct Nearby<'a, const N: usize> {
    problem: &'a Problem<'a, N>,
    scope: Scope,
    anchors: Anchors,
    worths: Vec<Worth>,
    /// Added to the boxes' worth in pushes, it gives a lower bound on the pushes left.
    targets_worth: i32,
    /// For each anchor, its boxes' worth in pushes, and the best priority at which it was reached.
    at_anchors: Vec<(i32, Cost)>,
    /// How much worse than its anchor a position may look.
    slack: Cost,
    /// How many positions a class takes, by its number of displaced boxes.
    quotas: [u32; 17],
    /// How many each class has taken.
    taken: Vec<u32>,
    entered: Worth,
    entered_hash: u64,
    /// Up to this many steps are added to an estimate at random, so that searches differ.
    noise: u64,
}

impl<'a, const N: usize> Nearby<'a, N> {
    fn new(problem: &'a Problem<'a, N>, path: &Path, scope: Scope) -> Option<Self> {
        let layout = problem.board.layout;
        let mut moves: Vec<_> = path
            .pushes
            .iter()
            .map(|push| (push.from, push.to))
            .collect();
        let mut boxes: Bits<N> = layout.boxes.iter().copied().collect();
        if scope.way == Way::Pull {
            for (from, to) in &mut moves {
                boxes = boxes.without(*from).with(*to);
                std::mem::swap(from, to);
            }
            moves.reverse();
        }
        let mut matching = Matching::new(problem.distances.clone());
        matching.solve(&boxes, problem.budget)?;
        let worths = worths(problem, &matching);
        let start: Vec<_> = boxes.iter().collect();
        let mut pushes: i32 = start.iter().map(|&square| worths[square].pushes).sum();
        let mut at_anchors = vec![(pushes, Cost::MAX / 2)];
        for &(from, to) in &moves {
            pushes += worths[to].pushes - worths[from].pushes;
            at_anchors.push((pushes, Cost::MAX / 2));
        }
        // Where steps do not count, boxes are worth taking further, but fewer of them.
        let (reach, tenths_kept) = match scope.counted {
            Counted::Pushes => (2, 5),
            Counted::Steps => (1, 6),
        };
        let mut quotas = [u32::MAX; 17];
        let mut share = u64::from(scope.width) << 8;
        for quota in &mut quotas[1..] {
            *quota = (share >> 8) as u32;
            share = share * tenths_kept / 10;
        }
        // No one setting suits every level, so each search draws its own.
        let (slack, noise) = (8 + scramble(scope.seed) % 8, 4 + scramble(!scope.seed) % 9);
        let slack = (slack + 3 * u64::from(scope.width.ilog2())) as Cost;
        Some(Self {
            problem,
            scope,
            anchors: Anchors::new(layout.size(), &start, &moves),
            worths,
            targets_worth: matching.least_target_worths(start.len()),
            taken: vec![0; (at_anchors.len() * COUNTERS_PER_PUSH).next_power_of_two()],
            at_anchors,
            slack: (reach * slack) << 32,
            quotas,
            entered: Worth::default(),
            entered_hash: 0,
            noise,
        })
    }

    fn bytes(&self) -> usize {
        self.anchors.bytes() + size_of_val(&self.worths[..]) + size_of_val(&self.taken[..])
    }

    /// A class is its counter, with its number of displaced boxes in the low bits.
    fn class(&self, anchor: usize, displaced: u32, lead: i32) -> u32 {
        let hash =
            scramble((anchor as u64) << 40 | u64::from(displaced) << 32 | u64::from(lead as u32));
        (hash as u32 & (self.taken.len() as u32 - 1)) << 5 | displaced
    }
}

/// Pushes come from the matching. Steps are the walking distance to a target, plus its own worth.
fn worths<const N: usize>(problem: &Problem<N>, matching: &Matching<N>) -> Vec<Worth> {
    let layout = problem.board.layout;
    let mut worths = vec![Worth::default(); layout.size()];
    for square in problem.live.iter() {
        worths[square].pushes = matching.worth(square);
    }
    let mut unseen = layout.floor.clone();
    let targets = problem.targets.iter();
    let mut pending: BinaryHeap<_> = targets.map(|at| (-worths[at].pushes, at)).collect();
    while let Some((negated, square)) = pending.pop() {
        if std::mem::take(&mut unseen[square]) {
            worths[square].steps = -negated;
            let around = (0..4).map(|side| layout.next(square, side));
            pending.extend(
                around
                    .filter(|&next| unseen[next])
                    .map(|next| (negated - 1, next)),
            );
        }
    }
    problem
        .budget
        .spend(layout.size() * (8 + layout.boxes.len() / 8));
    worths
}

impl<const N: usize> Guide<N> for Nearby<'_, N> {
    const LEARNS_DEADLOCKS: bool = false;

    fn enter(&mut self, boxes: &Bits<N>) -> bool {
        self.anchors.enter(boxes);
        self.entered = Worth::default();
        self.entered_hash = boxes.digest() ^ self.scope.seed;
        for square in boxes.iter() {
            self.entered.pushes += self.worths[square].pushes;
            self.entered.steps += self.worths[square].steps;
        }
        let count = self.problem.board.layout.boxes.len();
        self.problem.budget.spend(self.anchors.work(count));
        true
    }

    #[inline]
    fn judge(&mut self, step: Move, cost: Cost) -> Option<Judgement> {
        let (from, to) = (self.worths[step.from()], self.worths[step.to()]);
        let player = self.worths[self.problem.board.next(step.to(), step.side())];
        let pushes = self.entered.pushes + to.pushes - from.pushes;
        let steps = self.entered.steps + to.steps - from.steps - player.steps;
        let noise = (scramble(self.entered_hash ^ step.code()) % self.noise) as i32;
        let steps = noise + steps * i32::from(self.scope.counted == Counted::Steps);
        let left = Cost::from(pushes) * PUSH + Cost::from(steps) * self.scope.measure.step();
        let priority = cost + left;
        let (displaced, anchor) = self.anchors.after(step.from(), step.to());
        let (anchor_pushes, anchor_priority) = &mut self.at_anchors[anchor];
        if displaced == 0 {
            *anchor_priority = priority.min(*anchor_priority);
        } else if priority > *anchor_priority + self.slack {
            return None;
        }
        let lead = (*anchor_pushes - pushes) / PUSHES_PER_LEAD;
        let class = self.class(anchor, displaced, lead);
        self.has_room(class).then(|| Judgement {
            pushes_left: (pushes + self.targets_worth).max(0) as u32,
            priority,
            class,
        })
    }

    #[inline]
    fn has_room(&self, class: u32) -> bool {
        self.taken[class as usize >> 5] < self.quotas[class as usize & 31]
    }

    fn admit(&mut self, class: u32) {
        self.taken[class as usize >> 5] += 1;
    }
}
