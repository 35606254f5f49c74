//! A* over single pushes or pulls. It finds the fewest pushes, or proves that there is no solution.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use crate::arena::{Arena, growing_bytes};
use crate::board::Way;
use crate::deadlock::{Deadlocks, QUICK_EFFORT, boxes_to_move};
use crate::matching::Matching;
use crate::position::{Move, Position};
use crate::problem::Problem;
use crate::roots::Roots;
use crate::tree::{NodeId, Tree};

/// Subset searches cost more than they save until the search has grown this large.
pub(crate) const NODES_BEFORE_SUBSETS: u32 = 300;

/// Shows that a search from complete roots, with sound pruning only, ran out of positions. Only
/// this module makes one.
pub(crate) struct Exhausted(Way);

impl Exhausted {
    pub(crate) fn way(&self) -> Way {
        self.0
    }
}

pub(crate) enum Progress {
    Searching,
    Solved(Vec<Move>),
    Exhausted(Exhausted),
    /// There is nothing left to try, but not every root was tried.
    GaveUp,
}

/// The bound on a whole solution, then the pushes so far: among equals, the deepest goes first.
type Priority = (u32, Reverse<u32>);

pub(crate) struct AStar<'a, const N: usize> {
    problem: &'a Problem<'a, N>,
    roots: Roots<N>,
    tree: Tree<N>,
    costs: Arena<u32>,
    matching: Matching<N>,
    /// Moves not yet played.
    open: BTreeMap<Priority, Vec<(NodeId, Move)>>,
    queued: usize,
    bound: u32,
    steps: Vec<Move>,
}

impl<'a, const N: usize> AStar<'a, N> {
    /// The level must not start solved.
    pub(crate) fn new(problem: &'a Problem<'a, N>) -> Self {
        Self::of(problem, Roots::of(problem))
    }

    /// Runs out of positions only as [`Progress::GaveUp`], which says nothing of the level itself.
    pub(crate) fn starting_at(problem: &'a Problem<'a, N>, start: Position<N>) -> Self {
        let roots = Roots {
            positions: vec![start],
            complete: None,
        };
        Self::of(problem, roots)
    }

    fn of(problem: &'a Problem<'a, N>, roots: Roots<N>) -> Self {
        Self {
            problem,
            roots,
            tree: Tree::new(),
            costs: Arena::default(),
            matching: Matching::new(problem.distances.clone()),
            open: BTreeMap::new(),
            queued: 0,
            bound: 0,
            steps: Vec::new(),
        }
    }

    /// No solution has fewer pushes than this.
    pub(crate) fn lower_bound(&self) -> u32 {
        self.roots.complete.as_ref().map_or(0, |_| self.bound)
    }

    /// Adds the next root, or plays the most promising move.
    pub(crate) fn advance(&mut self, deadlocks: &mut Deadlocks<N>) -> Progress {
        let problem = self.problem;
        if let Some(root) = self.roots.positions.pop() {
            if !deadlocks.is_frozen(&root) {
                let id = self.tree.add(&root, None);
                self.costs.push(0);
                self.expand(id, &root, deadlocks);
            }
            return Progress::Searching;
        }
        let Some(mut bucket) = self.open.first_entry() else {
            return match self.roots.complete {
                Some(_) => Progress::Exhausted(Exhausted(problem.way)),
                None => Progress::GaveUp,
            };
        };
        let (bound, Reverse(cost)) = *bucket.key();
        let Some((parent, step)) = bucket.get_mut().pop() else {
            bucket.remove();
            return Progress::Searching;
        };
        self.queued -= 1;
        self.bound = self.bound.max(bound);
        problem.budget.spend(10);
        let position = problem.after(self.tree.boxes(parent), step);
        let id = match self.tree.find(&position) {
            Some(id) if self.costs[id] <= cost => return Progress::Searching,
            Some(id) => {
                self.tree.reparent(id, parent, step);
                self.costs[id] = cost;
                id
            }
            None => {
                let id = self.tree.add(&position, Some((parent, step)));
                let dead = deadlocks.is_frozen(&position)
                    || (id > NODES_BEFORE_SUBSETS
                        && (deadlocks.is_known_dead(self.tree.boxes(parent), step)
                            || deadlocks.refute(&position, QUICK_EFFORT).is_some()));
                // Giving a dead position the cost 0 means that no later path is shorter, so it is
                // never reopened.
                self.costs.push(if dead { 0 } else { cost });
                if dead {
                    return Progress::Searching;
                }
                id
            }
        };
        if problem.is_finished(&position) {
            return Progress::Solved(self.tree.pushes(id, problem));
        }
        self.expand(id, &position, deadlocks);
        Progress::Searching
    }

    fn expand(&mut self, id: NodeId, position: &Position<N>, deadlocks: &Deadlocks<N>) {
        let problem = self.problem;
        if self
            .matching
            .solve(&position.boxes, problem.budget)
            .is_none()
        {
            return;
        }
        let among = boxes_to_move(problem, position, &problem.unfilled(&position.boxes));
        problem.steps(position, &among, &mut self.steps);
        let cost = self.costs[id] + 1;
        for steps in self.steps.chunk_by(|a, b| a.from() == b.from()) {
            self.matching.lift(steps[0].from(), problem.budget);
            for &step in steps {
                problem.budget.spend(4 + N / 4);
                if let Some(left) = self.matching.cost_at(step.to())
                    && (deadlocks.known() == 0 || !deadlocks.is_known_dead(&position.boxes, step))
                {
                    let bucket = self.open.entry((cost + left, Reverse(cost)));
                    bucket.or_default().push((id, step));
                    self.queued += 1;
                }
            }
        }
    }

    pub(crate) fn bytes(&self) -> usize {
        let open = growing_bytes::<(NodeId, Move)>(self.queued) + 128 * self.open.len();
        self.roots.bytes() + self.tree.bytes() + self.costs.bytes() + open
    }
}
