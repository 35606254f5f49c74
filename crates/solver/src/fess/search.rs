//! One feature-space search, advanced a move at a time.

use super::agenda::{Agenda, Policy, Turn};
use super::guide::Guide;
use super::rank::Rank;
use super::{Explored, Scrutiny, Visited};
use crate::deadlock::boxes_to_move;
use crate::position::Position;
use crate::problem::Problem;
use crate::progress::Progress;
use crate::roots::Roots;
use crate::tree::NodeId;

pub(crate) struct Search<'a, const N: usize> {
    guide: Box<dyn Guide<N> + 'a>,
    agenda: Agenda,
    roots: Roots<N>,
    visited: Visited,
    best: Option<(Rank, NodeId)>,
}

impl<'a, const N: usize> Search<'a, N> {
    pub(crate) fn new(problem: &Problem<N>, guide: impl Guide<N> + 'a, policy: Policy) -> Self {
        Self {
            guide: Box::new(guide),
            agenda: Agenda::new(policy),
            roots: Roots::of(problem),
            visited: Visited::default(),
            best: None,
        }
    }

    pub(crate) fn has_every_root(&self) -> bool {
        self.roots.complete.is_some()
    }

    /// The best-ranked position so far.
    pub(crate) fn best(&self) -> Option<(Rank, NodeId)> {
        self.best
    }

    /// Plays one move, and looks for the result among the positions of the `other` direction.
    pub(crate) fn advance(&mut self, explored: &mut Explored<N>, other: &Explored<N>) -> Progress {
        if let Some(root) = self.roots.positions.pop() {
            return self.visit(explored, other, &root, None);
        }
        let Some(turn) = self.agenda.next() else {
            return Progress::GaveUp;
        };
        explored.problem.budget.spend(15);
        if !explored.is_alive(turn.node) {
            return Progress::Searching;
        }
        let Some(step) = turn.step else {
            if self
                .expand(explored, &explored.position(turn.node))
                .is_some()
            {
                self.agenda
                    .refill(turn.entry, &mut explored.expander.children);
            }
            return Progress::Searching;
        };
        self.agenda.requeue(turn.entry);
        let position = explored.problem.after(explored.tree.boxes(turn.node), step);
        self.visit(explored, other, &position, Some(&turn))
    }

    fn visit(
        &mut self,
        explored: &mut Explored<N>,
        other: &Explored<N>,
        position: &Position<N>,
        turn: Option<&Turn>,
    ) -> Progress {
        let origin = turn.and_then(|turn| Some((turn.node, turn.step?)));
        let Some(node) = explored
            .admit(position, origin, Scrutiny::Close)
            .filter(|&node| self.visited.insert(node))
        else {
            return Progress::Searching;
        };
        if let Some(moves) = explored.solution_through(node, position, other) {
            return Progress::Solved(moves);
        }
        let Some(rank) = self.expand(explored, position) else {
            return Progress::Searching;
        };
        if self.best.is_none_or(|(best, _)| rank < best) {
            self.best = Some((rank, node));
        }
        if self.agenda.is_weighted() {
            let (problem, deadlocks) = (explored.problem, &mut explored.deadlocks);
            explored
                .expander
                .advise(problem, &mut *self.guide, (position, rank), &mut |step| {
                    !deadlocks.is_dead_without_search(&position.boxes, step)
                });
        }
        explored
            .problem
            .budget
            .spend(30 + explored.expander.children.len());
        self.agenda
            .add(turn, node, rank, &mut explored.expander.children);
        Progress::Searching
    }

    fn expand(&mut self, explored: &mut Explored<N>, position: &Position<N>) -> Option<Rank> {
        let problem = explored.problem;
        let among = boxes_to_move(problem, position, &problem.unfilled(&position.boxes));
        explored
            .expander
            .expand(problem, &mut *self.guide, position, &among)
    }

    pub(crate) fn bytes(&self) -> usize {
        self.guide.bytes() + self.roots.bytes() + self.agenda.bytes() + self.visited.bytes()
    }
}
