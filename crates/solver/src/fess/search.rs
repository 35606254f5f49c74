//! One feature-space search, advanced a move at a time.

use super::Half;
use super::agenda::{Agenda, Policy, Turn};
use super::guide::Guide;
use super::rank::Rank;
use crate::board::Way;
use crate::course::Course;
use crate::deadlock::boxes_to_move;
use crate::position::Position;
use crate::progress::Progress;
use crate::roots::Roots;
use crate::tree::NodeId;

pub(crate) struct Search<'a, const N: usize> {
    guide: Box<dyn Guide<N> + 'a>,
    agenda: Agenda,
    roots: Roots<N>,
    /// One bit for each node of the shared tree.
    visited: Vec<u64>,
    best: Option<(Rank, NodeId)>,
}

impl<'a, const N: usize> Search<'a, N> {
    pub(crate) fn new(course: &Course<N>, guide: impl Guide<N> + 'a, policy: Policy) -> Self {
        Self {
            guide: Box::new(guide),
            agenda: Agenda::new(policy),
            roots: Roots::of(course),
            visited: Vec::new(),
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

    /// Plays one move in `half`, and looks for the result among the positions of `other`.
    pub(crate) fn advance(&mut self, half: &mut Half<N>, other: &Half<N>) -> Progress {
        if let Some(root) = self.roots.positions.pop() {
            return self.visit(half, other, &root, None);
        }
        let Some(turn) = self.agenda.next() else {
            return Progress::GaveUp;
        };
        half.course.budget.spend(15);
        if !half.is_alive(turn.node) {
            return Progress::Searching;
        }
        let Some(step) = turn.step else {
            if self.expand(half, &half.position(turn.node)).is_some() {
                self.agenda.refill(turn.entry, &mut half.expander.children);
            }
            return Progress::Searching;
        };
        self.agenda.requeue(turn.entry);
        let position = half.course.after(half.tree.boxes(turn.node), step);
        self.visit(half, other, &position, Some(&turn))
    }

    fn visit(
        &mut self,
        half: &mut Half<N>,
        other: &Half<N>,
        position: &Position<N>,
        turn: Option<&Turn>,
    ) -> Progress {
        let origin = turn.and_then(|turn| Some((turn.node, turn.step?)));
        let Some(node) = half
            .admit(position, origin)
            .filter(|&node| self.first_visit(node))
        else {
            return Progress::Searching;
        };
        if half.course.is_finished(position) {
            return Progress::Solved(half.tree.pushes(node, half.course));
        }
        if let Some(twin) = other.tree.find(position) {
            let mut parts = [
                half.tree.pushes(node, half.course),
                other.tree.pushes(twin, other.course),
            ];
            if half.course.way == Way::Pull {
                parts.reverse();
            }
            return Progress::Solved(parts.concat());
        }
        let Some(rank) = self.expand(half, position) else {
            return Progress::Searching;
        };
        if self.best.is_none_or(|(best, _)| rank < best) {
            self.best = Some((rank, node));
        }
        if self.agenda.is_weighted() {
            let (course, deadlocks) = (half.course, &mut half.deadlocks);
            half.expander
                .advise(course, &mut *self.guide, (position, rank), &mut |step| {
                    !deadlocks.is_plainly_dead(&position.boxes, step)
                });
        }
        half.course.budget.spend(30 + half.expander.children.len());
        self.agenda
            .add(turn, node, rank, &mut half.expander.children);
        Progress::Searching
    }

    fn expand(&mut self, half: &mut Half<N>, position: &Position<N>) -> Option<Rank> {
        let course = half.course;
        let among = boxes_to_move(course, position, &course.unfilled(&position.boxes));
        half.expander
            .expand(course, &mut *self.guide, position, &among)
    }

    fn first_visit(&mut self, node: NodeId) -> bool {
        let (word, bit) = (node as usize / 64, 1 << (node % 64));
        if self.visited.len() <= word {
            self.visited.resize(word + 1, 0);
        }
        let first = self.visited[word] & bit == 0;
        self.visited[word] |= bit;
        first
    }

    pub(crate) fn bytes(&self) -> usize {
        self.guide.bytes() + self.roots.bytes() + self.agenda.bytes() + 24 * self.visited.len()
    }
}
