//! Best-first search for a cheaper solution, over single pushes or pulls.

use std::collections::BTreeMap;

use super::path::{Path, Push};
use super::steps::StepCounts;
use crate::Options;
use crate::arena::{Arena, growing_bytes};
use crate::astar::NODES_BEFORE_SUBSETS;
use crate::board::{Bits, Square, Way};
use crate::budget::Budget;
use crate::deadlock::{Deadlocks, QUICK_EFFORT, boxes_to_move};
use crate::measure::{Cost, Measure, PUSH};
use crate::position::{Move, Position};
use crate::problem::Problem;
use crate::roots::Roots;
use crate::tree::{NodeId, Tree};

/// The cost of a dead node, which no way to it can beat.
const DEAD: Cost = Cost::MIN / 2;

/// What a search counts.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Counted {
    /// A node is the boxes and the player's region, and corrals limit the pushes tried.
    Pushes,
    /// The player's steps too, so a node has his own square. No corral pruning applies: it keeps the
    /// fewest pushes, but not the fewest moves.
    Steps,
}

/// Decides which positions a search takes up, and in which order.
pub(super) trait Guide<const N: usize> {
    /// Whether the search is long enough to gain from looking for dead groups of boxes.
    const LEARNS_DEADLOCKS: bool;

    /// Prepares to judge the moves from these boxes. False if they cannot win.
    fn enter(&mut self, boxes: &Bits<N>) -> bool;

    /// Judges a move from the entered boxes, after which the cost is `cost`.
    fn judge(&mut self, step: Move, cost: Cost) -> Option<Judgement>;

    /// Whether more positions of this class are wanted.
    fn has_room(&self, _class: u32) -> bool {
        true
    }

    /// Counts one more position of this class.
    fn admit(&mut self, _class: u32) {}
}

pub(super) struct Judgement {
    /// No way to the end has fewer pushes.
    pub(super) pushes_left: u32,
    /// The least goes first.
    pub(super) priority: Cost,
    pub(super) class: u32,
}

/// A move not yet played.
struct Pending {
    cost: Cost,
    step: Move,
    parent: NodeId,
    class: u32,
}

pub(super) struct Search<'a, const N: usize, G> {
    problem: &'a Problem<'a, N>,
    guide: G,
    deadlocks: Deadlocks<'a, N>,
    measure: Measure,
    counted: Counted,
    /// Only solutions that cost less are looked for.
    bound: Cost,
    found: Option<NodeId>,
    roots: Vec<(Bits<N>, Square)>,
    has_every_root: bool,
    tree: Tree<N>,
    costs: Arena<Cost>,
    open: BTreeMap<Cost, Vec<Pending>>,
    queued: usize,
    counts: StepCounts,
    steps: Vec<Move>,
}

impl<'a, const N: usize, G: Guide<N>> Search<'a, N, G> {
    pub(super) fn new(
        problem: &'a Problem<'a, N>,
        guide: G,
        (measure, counted): (Measure, Counted),
        bound: Cost,
    ) -> Self {
        let (board, layout) = (problem.board, problem.board.layout);
        let ends = Roots::of(problem);
        let first_squares = |root: &Position<N>| match (problem.way, layout.finish) {
            (Way::Push, _) => vec![layout.player],
            (Way::Pull, Some(finish)) => vec![finish],
            (Way::Pull, None) => (board.around(&root.boxes) & root.reach).iter().collect(),
        };
        let roots = ends.positions.iter().flat_map(|root| {
            let squares = first_squares(root).into_iter();
            squares.map(|player| (root.boxes, player))
        });
        let most_roots = 1 + problem.budget.memory() / (16 * size_of::<Bits<N>>());
        let roots: Vec<_> = roots.take(most_roots).collect();
        Self {
            problem,
            guide,
            deadlocks: Deadlocks::new(problem),
            measure,
            counted,
            bound,
            found: None,
            has_every_root: ends.complete.is_some() && roots.len() < most_roots,
            roots,
            tree: Tree::new(),
            costs: Arena::default(),
            open: BTreeMap::new(),
            queued: 0,
            counts: StepCounts::new(layout),
            steps: Vec::new(),
        }
    }

    /// Whether no way to start was left out.
    pub(super) fn has_every_root(&self) -> bool {
        self.has_every_root
    }

    /// The priority of the next move, unless the search is over.
    pub(super) fn frontier(&self) -> Option<Cost> {
        match self.roots.is_empty() {
            true => self.open.first_key_value().map(|(&priority, _)| priority),
            false => Some(Cost::MIN),
        }
    }

    /// From now on, looks only for solutions that cost less than `bound`.
    pub(super) fn tighten(&mut self, bound: Cost) {
        self.bound = self.bound.min(bound);
    }

    /// The best solution found since the last call.
    pub(super) fn take_solution(&mut self) -> Option<Path> {
        let id = self.found.take()?;
        let moves = self.tree.pushes(id, self.problem);
        let pushes = moves.into_iter().map(Push::of).collect();
        // A node on the way may have been reached more cheaply since, so the cost is counted again.
        let unlimited = Budget::new(&Options::default());
        Path::new(self.problem.board.layout, pushes, self.measure, &unlimited).ok()
    }

    pub(super) fn bytes(&self) -> usize {
        let open = growing_bytes::<Pending>(self.queued) + 160 * self.open.len();
        let roots = self.roots.capacity() * size_of::<(Bits<N>, Square)>();
        roots + self.tree.bytes() + self.costs.bytes() + self.deadlocks.bytes() + open
    }

    /// Takes up the next root, or plays the most promising move that the guide has room for.
    pub(super) fn advance(&mut self) {
        if let Some((boxes, player)) = self.roots.pop() {
            return self.visit(boxes, player, 0, None);
        }
        let Some(mut bucket) = self.open.first_entry() else {
            return;
        };
        let before = bucket.get().len();
        let mut waiting = std::iter::from_fn(|| bucket.get_mut().pop());
        let next = waiting.find(|next| self.guide.has_room(next.class));
        let taken = before - bucket.get().len();
        self.queued -= taken;
        self.problem.budget.spend(2 + taken / 2);
        if bucket.get().is_empty() {
            bucket.remove();
        }
        if let Some(next) = next {
            let boxes = self.tree.boxes(next.parent).without(next.step.from());
            let player = self.problem.board.next(next.step.to(), next.step.side());
            self.visit(boxes.with(next.step.to()), player, next.cost, Some(next));
        }
    }

    fn visit(&mut self, boxes: Bits<N>, player: Square, cost: Cost, arrival: Option<Pending>) {
        let problem = self.problem;
        problem.budget.spend(6 + N / 2);
        let mut twins = self.tree.with_boxes(&boxes);
        let mut same = twins.find(|&id| self.tree.player(id) == player);
        drop(twins);
        if same.is_some_and(|id| self.costs[id] <= cost) {
            return;
        }
        let position = problem.position(boxes, player);
        if self.counted == Counted::Steps {
            self.counts.start(boxes.iter(), player);
        }
        let mut is_new_region = true;
        for twin in self.tree.with_boxes(&boxes) {
            let (square, its_cost) = (self.tree.player(twin), self.costs[twin]);
            if position.reach.has(square) {
                is_new_region = false;
                // Whatever can be done from here can be done as cheaply from there.
                if its_cost <= cost
                    && (self.counted == Counted::Pushes
                        || its_cost + self.counts.to(square) * self.measure.step() <= cost)
                {
                    return;
                }
                if self.counted == Counted::Pushes {
                    same = Some(twin);
                }
            }
        }
        let origin = arrival.as_ref().map(|next| (next.parent, next.step));
        let id = match same.zip(origin) {
            Some((id, (parent, step))) => {
                self.tree.reparent(id, parent, step);
                id
            }
            None => {
                let reach = Bits::single(player);
                self.costs.push(DEAD);
                self.tree.add(&Position { boxes, reach }, origin)
            }
        };
        if is_new_region && self.is_dead(&position) {
            return;
        }
        self.costs[id] = cost;
        if let Some(next) = arrival {
            self.guide.admit(next.class);
        }
        if problem.is_finished(&position) {
            let cost = cost + problem.finish.map_or(0, |square| self.walk_to(square));
            if cost < self.bound {
                (self.bound, self.found) = (cost, Some(id));
            }
        }
        self.expand(id, &position);
    }

    /// The cost of walking to `square` in the position being visited.
    #[inline]
    fn walk_to(&mut self, square: Square) -> Cost {
        match self.counted {
            Counted::Pushes => 0,
            Counted::Steps => self.counts.to(square) * self.measure.step(),
        }
    }

    fn is_dead(&mut self, position: &Position<N>) -> bool {
        self.deadlocks.is_frozen(position)
            || (G::LEARNS_DEADLOCKS
                && self.costs.len() > NODES_BEFORE_SUBSETS
                && self.deadlocks.refute(position, QUICK_EFFORT).is_some())
    }

    fn expand(&mut self, id: NodeId, position: &Position<N>) {
        let problem = self.problem;
        if !self.guide.enter(&position.boxes) {
            return;
        }
        let among = match self.counted {
            Counted::Pushes => boxes_to_move(problem, position, &problem.unfilled(&position.boxes)),
            Counted::Steps => position.boxes,
        };
        let mut steps = std::mem::take(&mut self.steps);
        problem.steps(position, &among, &mut steps);
        for &step in &steps {
            if self.deadlocks.known() > 0 && self.deadlocks.is_known_dead(&position.boxes, step) {
                continue;
            }
            let stand = problem.board.next(step.from(), step.side());
            let cost = self.costs[id] + self.walk_to(stand) + PUSH;
            if let Some(judged) = self.guide.judge(step, cost)
                && cost + Cost::from(judged.pushes_left) * PUSH < self.bound
            {
                let (parent, class) = (id, judged.class);
                let bucket = self.open.entry(judged.priority).or_default();
                bucket.push(Pending {
                    cost,
                    step,
                    parent,
                    class,
                });
                self.queued += 1;
            }
        }
        let work = self.counts.take_work() / 2 + (4 + N / 4) * steps.len();
        problem.budget.spend(work);
        self.steps = steps;
    }
}
