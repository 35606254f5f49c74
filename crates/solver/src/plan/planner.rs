//! Pulls the boxes off the goals, deleting each one that gets clear away.

use std::rc::Rc;

use super::recipe::Recipe;
use super::stages::{Placement, Plan};
use super::terrain::Terrain;
use super::unpacking::Unpacking;
use crate::arena::Arena;
use crate::board::Bits;
use crate::deadlock::Deadlocks;
use crate::fess::{Agenda, Expander, Rank};
use crate::position::Position;
use crate::problem::Problem;
use crate::roots::Roots;
use crate::tree::{NodeId, Tree};

pub(crate) struct Planner<'a, const N: usize> {
    problem: &'a Problem<'a, N>,
    guide: Unpacking<'a, N>,
    parking: bool,
    agenda: Agenda,
    expander: Expander,
    tree: Tree<N>,
    /// For each node, the start squares that no deleted box has been pulled to yet.
    unused: Arena<Bits<N>>,
    roots: Vec<Position<N>>,
    best: Option<(Rank, NodeId)>,
    done: bool,
}

impl<'a, const N: usize> Planner<'a, N> {
    /// `problem` moves subsets of the boxes, and the plan is for `reverse`.
    pub(crate) fn new(
        problem: &'a Problem<'a, N>,
        reverse: &'a Problem<'a, N>,
        terrain: Rc<Terrain<N>>,
        recipe: Recipe,
        seed: u64,
    ) -> Self {
        Self {
            problem,
            parking: recipe.parking,
            guide: Unpacking::new(problem, reverse, terrain, recipe),
            agenda: Agenda::new(Unpacking::<N>::policy(seed)),
            expander: Expander::new(problem),
            tree: Tree::new(),
            unused: Arena::default(),
            roots: Roots::of(problem).positions,
            best: None,
            done: false,
        }
    }

    /// Whether the board is empty, or there is nothing left to try.
    pub(crate) fn is_done(&self) -> bool {
        self.done
    }

    pub(crate) fn best_rank(&self) -> Option<Rank> {
        self.best.map(|(rank, _)| rank)
    }

    pub(crate) fn advance(&mut self, deadlocks: &mut Deadlocks<N>) {
        let problem = self.problem;
        problem.budget.spend(25);
        let (position, unused, turn) = if let Some(root) = self.roots.pop() {
            (root, problem.targets, None)
        } else {
            let Some(turn) = self.agenda.next() else {
                self.done = true;
                return;
            };
            let (boxes, unused) = (*self.tree.boxes(turn.node), self.unused[turn.node]);
            let Some(step) = turn.step else {
                if self
                    .expand(
                        &problem.position(boxes, self.tree.player(turn.node)),
                        unused,
                    )
                    .is_some()
                {
                    self.agenda.refill(turn.entry, &mut self.expander.children);
                }
                return;
            };
            self.agenda.requeue(turn.entry);
            if step.is_deletion() {
                (
                    problem.position(boxes.without(step.from()), step.to()),
                    unused.without(step.to()),
                    Some(turn),
                )
            } else if deadlocks.is_known_dead(&boxes, step) {
                return;
            } else {
                (problem.after(&boxes, step), unused, Some(turn))
            }
        };
        let step = turn.as_ref().and_then(|turn| turn.step);
        if self.tree.find(&position).is_some()
            || deadlocks.is_frozen(&position)
            || deadlocks.is_quickly_refuted(&position, step.filter(|it| !it.is_deletion()))
        {
            return;
        }
        let node = self
            .tree
            .add(&position, turn.as_ref().map(|turn| turn.node).zip(step));
        self.unused.push(unused);
        let Some(rank) = self.expand(&position, unused) else {
            return;
        };
        if position.boxes.is_within(&unused) && problem.is_finished(&position) {
            self.best = Some((0, node));
            self.done = true;
        } else if self.best.is_none_or(|(best, _)| rank < best) {
            self.best = Some((rank, node));
        }
        self.expander
            .advise(problem, &mut self.guide, (&position, rank), &mut |step| {
                step.is_deletion() || !deadlocks.is_dead_without_search(&position.boxes, step)
            });
        problem.budget.spend(30 + self.expander.children.len());
        self.agenda
            .add(turn.as_ref(), node, rank, &mut self.expander.children);
    }

    fn expand(&mut self, position: &Position<N>, unused: Bits<N>) -> Option<Rank> {
        self.guide.unused = unused;
        let rank =
            self.expander
                .expand(self.problem, &mut self.guide, position, &position.boxes)?;
        if self.guide.insists_on_deleting() {
            self.expander
                .children
                .retain(|child| child.step.is_deletion());
        }
        Some(rank)
    }

    /// The way to the best position so far, read forward.
    pub(crate) fn plan(&self) -> Option<Plan<N>> {
        let (_, node) = self.best?;
        let origins = std::iter::successors(self.tree.origin(node), |&(parent, _)| {
            self.tree.origin(parent)
        });
        let steps = origins.map(|(_, pull)| Placement {
            from: (!pull.is_deletion()).then_some(pull.to()),
            to: pull.from(),
        });
        let plan = Plan::new(*self.tree.boxes(node), steps);
        Some(if self.parking {
            plan
        } else {
            plan.without_parking()
        })
    }

    pub(crate) fn bytes(&self) -> usize {
        self.agenda.bytes() + self.tree.bytes() + self.unused.bytes()
    }
}
