//! The search for a position that scores better than a given one.
//!
//! On a large board a best-first search drowns in harmless moves all over it. So each first move
//! opens a *focus*, in which only boxes nearby may follow, and the foci share the work.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::judge::{Judge, Score};
use super::lister::{Candidate, Lister};
use crate::board::{Bits, scramble};
use crate::deadlock::boxes_to_move;
use crate::fess::{Explored, Scrutiny, Visited};
use crate::position::{Move, Position};
use crate::tree::NodeId;

/// A focus may move this many boxes around its first, and any this near to its latest move.
const FOCUS_BOXES: usize = 11;
const FOCUS_RADIUS: usize = 5;

/// A focus that has tried n positions waits as if its moves cost this much more, times the root of n.
const FAIRNESS: f32 = 16.0;

struct Focus<const N: usize> {
    /// Places in `candidates`, by score.
    queue: BinaryHeap<Reverse<(Score, u32)>>,
    tried: u32,
    /// The boxes that it leaves alone.
    fixed: Bits<N>,
}

/// A position that a plateau's search has come to.
pub(super) struct Reached<const N: usize> {
    pub(super) node: NodeId,
    pub(super) position: Position<N>,
    pub(super) is_better: bool,
}

pub(super) struct Plateau<const N: usize> {
    pub(super) node: NodeId,
    score: Score,
    foci: Vec<Focus<N>>,
    /// The foci that have candidates left, most urgent first.
    turns: BinaryHeap<Reverse<(Score, usize)>>,
    candidates: Vec<Candidate>,
    seed: u64,
    /// The ticks spent on it.
    pub(super) spent: u64,
}

impl<const N: usize> Plateau<N> {
    /// Also sets the judge's prices. `None` if the boxes cannot all get to a target.
    pub(super) fn new(
        explored: &mut Explored<N>,
        judge: &mut Judge<N>,
        node: NodeId,
        seed: u64,
    ) -> Option<Self> {
        let (problem, position) = (explored.problem, explored.position(node));
        let price = judge.set_prices(&position.boxes)?;
        let shape = explored.expander.load(problem, &position);
        let mut plateau = Self {
            node,
            score: price + judge.of_shape(shape) + judge.of_disorder(&position),
            foci: Vec::new(),
            turns: BinaryHeap::new(),
            candidates: Vec::new(),
            seed,
            spent: 0,
        };
        let among = boxes_to_move(problem, &position, &problem.unfilled(&position.boxes));
        let mut lister = Lister::new(problem, judge, node, &position);
        let expander = &mut explored.expander;
        expander.for_each_box(problem, &position, shape, &among, |from, lifted, stops| {
            let focus = plateau.foci.len();
            plateau.foci.push(Focus {
                queue: BinaryHeap::new(),
                tried: 0,
                fixed: Bits::EMPTY,
            });
            plateau.enqueue(focus, lister.best_moves(from, lifted, stops));
            plateau.schedule(focus);
        });
        Some(plateau)
    }

    pub(super) fn is_exhausted(&self) -> bool {
        self.turns.is_empty()
    }

    /// Looks at one candidate, and returns its position if that is alive and new.
    pub(super) fn advance(
        &mut self,
        explored: &mut Explored<N>,
        judge: &mut Judge<N>,
        visited: &mut Visited,
    ) -> Option<Reached<N>> {
        let Reverse((_, focus)) = self.turns.pop()?;
        let reached = self.try_next(explored, judge, visited, focus);
        self.schedule(focus);
        reached
    }

    fn schedule(&mut self, focus: usize) {
        let Focus { queue, tried, .. } = &self.foci[focus];
        if let Some(Reverse((score, _))) = queue.peek() {
            let handicap = (FAIRNESS * (*tried as f32).sqrt()) as Score;
            self.turns.push(Reverse((score + handicap, focus)));
        }
    }

    fn enqueue(&mut self, focus: usize, moves: &[(Score, Candidate)]) {
        for &(estimate, candidate) in moves {
            let noise = scramble(candidate.step.code() ^ self.seed) % 4;
            let entry = (estimate + noise as Score, self.candidates.len() as u32);
            self.foci[focus].queue.push(Reverse(entry));
            self.candidates.push(candidate);
        }
    }

    fn try_next(
        &mut self,
        explored: &mut Explored<N>,
        judge: &mut Judge<N>,
        visited: &mut Visited,
        focus: usize,
    ) -> Option<Reached<N>> {
        let Reverse((estimate, index)) = self.foci[focus].queue.pop()?;
        let candidate = &mut self.candidates[index as usize];
        let (parent, step) = (candidate.parent, candidate.step);
        let boxes = *explored.tree.boxes(parent);
        if !explored.is_alive(parent)
            || (candidate.score.is_none() && explored.deadlocks.is_known_dead(&boxes, step))
        {
            return None;
        }
        let position = explored.problem.after(&boxes, step);
        if candidate.score.is_none() {
            let known = explored.tree.find(&position);
            if known.is_some_and(|node| visited.has(node)) {
                return None;
            }
            let rest = candidate.shape + judge.of_disorder(&position);
            let mut score = rest + judge.price(&position.boxes);
            if score < self.score {
                score = rest + judge.exact_price(&position.boxes)?;
            }
            candidate.score = Some(score);
            if score > estimate {
                self.foci[focus].queue.push(Reverse((score, index)));
                return None;
            }
        }
        let is_better = candidate.score < Some(self.score);
        let scrutiny = if is_better {
            Scrutiny::Close
        } else {
            Scrutiny::Cursory
        };
        let node = explored.admit(&position, Some((parent, step)), scrutiny);
        let node = node.filter(|&node| visited.insert(node))?;
        if !is_better {
            let among = self.in_focus(explored, focus, (parent, step), &position);
            let problem = explored.problem;
            let mut lister = Lister::new(problem, judge, node, &position);
            let expander = &mut explored.expander;
            let shape = expander.load(problem, &position);
            expander.for_each_box(problem, &position, shape, &among, |from, lifted, stops| {
                self.enqueue(focus, lister.best_moves(from, lifted, stops));
            });
            self.foci[focus].tried += 1;
        }
        Some(Reached {
            node,
            position,
            is_better,
        })
    }

    /// The boxes that a focus may move in `position`, which `step` led to.
    fn in_focus(
        &mut self,
        explored: &Explored<N>,
        focus: usize,
        (parent, step): (NodeId, Move),
        position: &Position<N>,
    ) -> Bits<N> {
        let (problem, board) = (explored.problem, explored.problem.board);
        let before = explored.position(parent);
        let focus = &mut self.foci[focus];
        if focus.tried == 0 {
            let own = problem.nearest_boxes(step.from(), FOCUS_BOXES, &before.boxes);
            focus.fixed = before.boxes - own;
        }
        let fence = boxes_to_move(problem, position, &problem.unfilled(&position.boxes));
        if fence != position.boxes {
            return fence;
        }
        problem.budget.spend(20);
        let grow = |near: Bits<N>, _| (near | board.around(&near)) & board.floor;
        let near = (0..FOCUS_RADIUS).fold(Bits::single(step.from()).with(step.to()), grow);
        let opened_up = board.around(&(position.reach - before.reach));
        position.boxes - (focus.fixed - near - opened_up)
    }

    pub(super) fn bytes(&self) -> usize {
        let focus = size_of::<(Focus<N>, Score, usize)>();
        let candidate = size_of::<(Candidate, Score, u32)>();
        self.foci.capacity() * focus + self.candidates.capacity() * candidate
    }
}
