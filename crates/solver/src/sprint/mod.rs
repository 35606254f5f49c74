//! Greedy search over single pushes or pulls, with only the cheap deadlock tests.
//!
//! It sees several times as many positions as a feature-space search. Where boxes have little room, that
//! counts for more than judgement: the two directions soon reach a common position.

mod buckets;
mod novelty;

use std::rc::Rc;

use crate::board::{Bits, Square};
use crate::deadlock::boxes_to_move;
use crate::distances::Distances;
use crate::fess::{Explored, Scrutiny, Visited};
use crate::matching::Matching;
use crate::position::{Move, Position};
use crate::problem::Problem;
use crate::progress::Progress;
use crate::roots::Roots;
use crate::tree::NodeId;
use buckets::Buckets;
use novelty::Novelty;

/// How a sprint tells which positions are nearer the end.
#[derive(Clone, Copy)]
pub(crate) struct Course {
    /// Whether each box counts a target of its own, or merely the nearest.
    pub(crate) matches: bool,
    /// How many pushes each region of floor counts for.
    pub(crate) region_weight: usize,
    /// Whether novel moves jump the queue.
    pub(crate) seeks_novelty: bool,
}

pub(crate) struct Sprint<const N: usize> {
    region_weight: usize,
    distances: Rc<Distances>,
    matching: Option<Matching<N>>,
    novelty: Option<Novelty<N>>,
    roots: Vec<Position<N>>,
    /// Moves not yet played: the novel ones, and the others.
    queues: [Buckets<(NodeId, Move)>; 2],
    visited: Visited,
    steps: Vec<Move>,
}

impl<const N: usize> Sprint<N> {
    pub(crate) fn new(problem: &Problem<N>, course: Course) -> Self {
        let distances = problem.distances.clone();
        let novelty = || Novelty::new(problem.board.layout.size(), problem.budget.memory());
        Self {
            region_weight: course.region_weight,
            matching: course.matches.then(|| Matching::new(distances.clone())),
            distances,
            novelty: course.seeks_novelty.then(novelty),
            roots: Roots::of(problem).positions,
            queues: Default::default(),
            visited: Visited::default(),
            steps: Vec::new(),
        }
    }

    /// Plays one move, and looks for the result among the positions of the `other` direction.
    pub(crate) fn advance(&mut self, explored: &mut Explored<N>, other: &Explored<N>) -> Progress {
        let problem = explored.problem;
        problem.budget.spend(8);
        let (position, origin) = match self.roots.pop() {
            Some(root) => (root, None),
            None => {
                let Some((parent, step)) = self.queues.iter_mut().find_map(Buckets::pop) else {
                    return Progress::GaveUp;
                };
                if !explored.is_alive(parent) {
                    return Progress::Searching;
                }
                let position = problem.after(explored.tree.boxes(parent), step);
                (position, Some((parent, step)))
            }
        };
        let node = explored.admit(&position, origin, Scrutiny::Cursory);
        let Some(node) = node.filter(|&node| self.visited.insert(node)) else {
            return Progress::Searching;
        };
        problem.budget.spend(20);
        if let Some(moves) = explored.solution_through(node, &position, other) {
            return Progress::Solved(moves);
        }
        self.expand(explored, node, &position);
        Progress::Searching
    }

    fn expand(&mut self, explored: &mut Explored<N>, node: NodeId, position: &Position<N>) {
        let (problem, boxes) = (explored.problem, &position.boxes);
        let Some(distance) = self.distance(problem, boxes) else {
            return;
        };
        let board = problem.board;
        let fenced_off = board.regions(board.floor - *boxes - position.reach).count();
        let penalty = fenced_off * self.region_weight;
        let among = boxes_to_move(problem, position, &problem.unfilled(boxes));
        problem.steps(position, &among, &mut self.steps);
        let work = 2 * N * fenced_off + (4 + N / 2) * self.steps.len();
        problem.budget.spend(work);
        for &step in &self.steps {
            let change = self.worth(step.to()) - self.worth(step.from());
            let estimate = distance.saturating_add_signed(change as isize);
            let after = boxes.without(step.from()).with(step.to());
            let novelty = self.novelty.as_mut();
            let seen = novelty.map(|novelty| novelty.seen_with(estimate, step.to()));
            let queue = match seen.filter(|seen| !after.is_within(seen)) {
                // A dead position must not use up what is new about it.
                Some(_) if explored.deadlocks.is_dead_without_search(boxes, step) => continue,
                Some(seen) => {
                    *seen |= after;
                    0
                }
                None => 1,
            };
            self.queues[queue].push(estimate + penalty, (node, step));
        }
    }

    /// The pushes that the boxes need at least, unless they cannot all get to a target.
    fn distance(&mut self, problem: &Problem<N>, boxes: &Bits<N>) -> Option<usize> {
        let count = problem.board.layout.boxes.len();
        problem
            .budget
            .spend(count / 4 * (1 + 3 * usize::from(self.matching.is_some())));
        match &mut self.matching {
            Some(matching) => matching
                .solve(boxes, problem.budget)
                .map(|sum| sum as usize),
            None => Some(boxes.iter().map(|square| self.worth(square) as usize).sum()),
        }
    }

    /// What a box on `square` adds to the distance of the position being expanded.
    #[inline]
    fn worth(&self, square: Square) -> i32 {
        match &self.matching {
            Some(matching) => matching.worth(square),
            None => self.distances.nearest(square),
        }
    }

    pub(crate) fn bytes(&self) -> usize {
        let queues: usize = self.queues.iter().map(Buckets::bytes).sum();
        let roots = self.roots.capacity() * size_of::<Position<N>>();
        queues + roots + self.visited.bytes() + self.novelty.as_ref().map_or(0, Novelty::bytes)
    }
}
