//! Hill climbing towards a given position, which learns from each stall.
//!
//! It takes the first better position that it finds, and looks no further at the others. When it
//! stalls, a dead group of boxes sends it back to before that group formed. If there is none, what
//! is still unfinished becomes more urgent and it goes back some way, as in Joslin and Clements'
//! squeaky wheel optimisation. So it comes to do first what is hard to do late.

mod judge;
mod lister;
mod plateau;

use crate::Limit;
use crate::board::{Bits, scramble};
use crate::fess::{Explored, Scrutiny, Visited};
use crate::position::Position;
use crate::problem::Problem;
use crate::progress::Progress;
use crate::tree::NodeId;
use judge::Judge;
use plateau::Plateau;

/// After a stall, groups of this many boxes are searched for a deadlock, with this effort.
const GROUP_BOXES: usize = 14;
const GROUP_EFFORT: u32 = 30;

/// A group stands for this many of the unfinished squares.
const SQUARES_PER_GROUP: usize = 5;

/// One in this many deadlocks is blamed as well, in case they all come of an earlier mistake.
const DEADLOCKS_PER_BLAME: usize = 4;

/// Where a climb has stalled.
#[derive(Clone, Copy)]
pub(crate) struct Summit {
    pub(crate) top: NodeId,
    /// A third of the way up.
    pub(crate) foothold: NodeId,
}

pub(crate) struct Climb<'a, const N: usize> {
    problem: &'a Problem<'a, N>,
    judge: Judge<'a, N>,
    roots: Vec<Position<N>>,
    /// From a root to the best position, each better than the one before.
    path: Vec<Plateau<N>>,
    visited: Visited,
    /// The ticks to spend on one plateau.
    patience: u64,
    dice: u64,
    stalls_left: usize,
    deadlocks: usize,
    summit: Option<Summit>,
}

impl<'a, const N: usize> Climb<'a, N> {
    /// A climb from any of `roots` that gives up after so many `stalls`.
    pub(crate) fn new(
        problem: &'a Problem<'a, N>,
        (roots, targets): (Vec<Position<N>>, Bits<N>),
        (patience, stalls): (u64, usize),
        seed: u64,
    ) -> Result<Self, Limit> {
        Ok(Self {
            problem,
            judge: Judge::new(problem, targets, problem.distances_to(&targets)?, seed),
            roots,
            path: Vec::new(),
            visited: Visited::default(),
            patience,
            dice: seed,
            stalls_left: stalls,
            deadlocks: 0,
            summit: None,
        })
    }

    /// Where it stalled last.
    pub(crate) fn summit(&self) -> Option<Summit> {
        self.summit
    }

    /// Looks at one move, and for the result among the positions of the `other` direction.
    pub(crate) fn advance(&mut self, explored: &mut Explored<N>, other: &Explored<N>) -> Progress {
        let budget = self.problem.budget;
        let start = budget.spent();
        budget.spend(12);
        let Some(plateau) = self.path.last_mut() else {
            return self.start_from_a_root(explored, other);
        };
        if !explored.is_alive(plateau.node) {
            self.leave_dead_plateaus(explored);
            return Progress::Searching;
        }
        if plateau.is_exhausted() || plateau.spent > self.patience {
            return self.stall(explored);
        }
        let reached = plateau.advance(explored, &mut self.judge, &mut self.visited);
        plateau.spent += budget.spent() - start;
        let Some(reached) = reached else {
            return Progress::Searching;
        };
        if let Some(moves) = explored.solution_through(reached.node, &reached.position, other) {
            return Progress::Solved(moves);
        }
        if reached.is_better {
            self.settle_on(explored, reached.node);
        }
        Progress::Searching
    }

    fn roll(&mut self, faces: usize) -> usize {
        self.dice = scramble(self.dice);
        (self.dice % faces as u64) as usize
    }

    fn start_from_a_root(&mut self, explored: &mut Explored<N>, other: &Explored<N>) -> Progress {
        if self.roots.is_empty() {
            return Progress::GaveUp;
        }
        let index = self.roll(self.roots.len());
        let root = self.roots[index];
        if let Some(node) = explored.admit(&root, None, Scrutiny::Close) {
            if let Some(moves) = explored.solution_through(node, &root, other) {
                return Progress::Solved(moves);
            }
            self.visited = Visited::default();
            self.settle_on(explored, node);
        }
        if self.path.is_empty() {
            self.roots.swap_remove(index);
        }
        Progress::Searching
    }

    fn settle_on(&mut self, explored: &mut Explored<N>, node: NodeId) {
        let plateau = Plateau::new(explored, &mut self.judge, node, self.dice);
        self.path.extend(plateau);
    }

    fn leave_dead_plateaus(&mut self, explored: &mut Explored<N>) {
        while self.path.pop_if(|it| !explored.is_alive(it.node)).is_some() {}
        if let Some(plateau) = self.path.last() {
            self.judge.set_prices(explored.tree.boxes(plateau.node));
        }
    }

    fn stall(&mut self, explored: &mut Explored<N>) -> Progress {
        let depth = self.path.len();
        let (top, foothold) = (self.path[depth - 1].node, self.path[depth / 3].node);
        self.summit = Some(Summit { top, foothold });
        let position = explored.position(top);
        self.look_for_a_dead_group(explored, &position);
        self.stalls_left -= 1;
        if self.stalls_left == 0 {
            return Progress::GaveUp;
        }
        if !explored.is_alive(top) {
            self.deadlocks += 1;
            if !self.deadlocks.is_multiple_of(DEADLOCKS_PER_BLAME) {
                return Progress::Searching;
            }
        }
        self.judge.blame(&position.boxes);
        self.patience = self.patience.saturating_add(self.patience / 10);
        self.visited = Visited::default();
        // The mistake may be one step back or all the way, so each power of two is as likely.
        let steps_back = 1 << self.roll(depth.ilog2() as usize + 2);
        self.path.truncate(depth.saturating_sub(steps_back));
        if let Some(plateau) = self.path.pop() {
            self.settle_on(explored, plateau.node);
        }
        Progress::Searching
    }

    fn look_for_a_dead_group(&self, explored: &mut Explored<N>, position: &Position<N>) {
        let (problem, deadlocks) = (self.problem, &mut explored.deadlocks);
        let unfinished = self.judge.unfinished(&position.boxes);
        let mut unsearched = unfinished;
        while let Some(square) = unsearched.first() {
            let group = problem.nearest_boxes(square, GROUP_BOXES, &position.boxes);
            let dead = deadlocks.refute_among(position, group, GROUP_EFFORT);
            if dead.is_some() || problem.budget.check().is_err() {
                return;
            }
            unsearched -= problem.nearest_boxes(square, SQUARES_PER_GROUP, &unfinished);
        }
        deadlocks.refute(position, 2 * GROUP_EFFORT);
    }

    pub(crate) fn bytes(&self) -> usize {
        let path: usize = self.path.iter().map(Plateau::bytes).sum();
        let roots = self.roots.capacity() * size_of::<Position<N>>();
        path + roots + self.judge.bytes() + self.visited.bytes()
    }
}
