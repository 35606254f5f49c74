//! What all searches in one direction share: the positions reached, and which of them are dead.

use super::Expander;
use crate::arena::Arena;
use crate::board::Way;
use crate::deadlock::Deadlocks;
use crate::position::{Move, Position};
use crate::problem::Problem;
use crate::tree::{NodeId, Tree};

const DEAD: u32 = u32::MAX;

/// One new position in this many is counted against its ancestors.
const SAMPLE_EVERY: u32 = 16;

/// The most positions that the subset search of a suspect ancestor may look at.
const MAX_EFFORT: u32 = 16_000;

/// Whether a new position gets a short subset search, as well as the tests that need none.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Scrutiny {
    Cursory,
    Close,
}

struct Liveness {
    /// How many patterns the position has been checked against, or `DEAD`.
    checked: u32,
    /// How many sampled positions lie below it.
    samples: u32,
}

pub(crate) struct Explored<'a, const N: usize> {
    pub(crate) problem: &'a Problem<'a, N>,
    pub(crate) tree: Tree<N>,
    pub(crate) deadlocks: Deadlocks<'a, N>,
    pub(crate) expander: Expander,
    liveness: Arena<Liveness>,
}

impl<'a, const N: usize> Explored<'a, N> {
    pub(crate) fn new(problem: &'a Problem<'a, N>) -> Self {
        Self {
            problem,
            tree: Tree::new(),
            deadlocks: Deadlocks::new(problem),
            expander: Expander::new(problem),
            liveness: Arena::default(),
        }
    }

    pub(crate) fn position(&self, node: NodeId) -> Position<N> {
        self.problem
            .position(*self.tree.boxes(node), self.tree.player(node))
    }

    /// The node for a position, unless it is dead.
    pub(crate) fn admit(
        &mut self,
        position: &Position<N>,
        origin: Option<(NodeId, Move)>,
        scrutiny: Scrutiny,
    ) -> Option<NodeId> {
        self.problem.budget.spend(10);
        if let Some(node) = self.tree.find(position) {
            return self.is_alive(node).then_some(node);
        }
        let deadlocks = &mut self.deadlocks;
        if origin
            .is_some_and(|(parent, step)| deadlocks.is_known_dead(self.tree.boxes(parent), step))
            || deadlocks.is_frozen(position)
            || (scrutiny == Scrutiny::Close
                && deadlocks.is_quickly_refuted(position, origin.map(|(_, step)| step)))
        {
            return None;
        }
        let checked = deadlocks.known();
        self.liveness.push(Liveness {
            checked,
            samples: 0,
        });
        let node = self.tree.add(position, origin);
        if node.is_multiple_of(SAMPLE_EVERY) {
            self.examine_ancestors(node);
        }
        self.is_alive(node).then_some(node)
    }

    /// A whole solution, if the position of `node` is the end, or the `other` direction has it too.
    pub(crate) fn solution_through(
        &self,
        node: NodeId,
        position: &Position<N>,
        other: &Self,
    ) -> Option<Vec<Move>> {
        if self.problem.is_finished(position) {
            return Some(self.tree.pushes(node, self.problem));
        }
        let twin = other.tree.find(position)?;
        let mut parts = [
            self.tree.pushes(node, self.problem),
            other.tree.pushes(twin, other.problem),
        ];
        if self.problem.way == Way::Pull {
            parts.reverse();
        }
        Some(parts.concat())
    }

    /// Checks a node against the patterns learnt since it was last looked at.
    pub(crate) fn is_alive(&mut self, node: NodeId) -> bool {
        let (checked, known) = (&mut self.liveness[node].checked, self.deadlocks.known());
        if *checked < known {
            let dead = self.deadlocks.is_dead_since(
                self.tree.boxes(node),
                self.tree.player(node),
                *checked,
            );
            *checked = if dead { DEAD } else { known };
        }
        *checked != DEAD
    }

    /// A position under which the search keeps growing may hide a large deadlock, so it gets a
    /// subset search in proportion to the effort that it has already cost.
    fn examine_ancestors(&mut self, mut node: NodeId) {
        let mut suspect = None;
        while let Some((parent, _)) = self.tree.origin(node) {
            self.problem.budget.spend(1);
            let samples = &mut self.liveness[node].samples;
            *samples += 1;
            if *samples >= 4
                && samples.is_power_of_two()
                && suspect.is_none_or(|(_, most)| *samples > most)
            {
                suspect = Some((node, *samples));
            }
            node = parent;
        }
        if let Some((node, samples)) = suspect {
            let position = self.position(node);
            if self
                .deadlocks
                .refute(&position, (samples * SAMPLE_EVERY).min(MAX_EFFORT))
                .is_some()
            {
                self.mark_subtree_dead(node);
            }
        }
    }

    /// Marks a node and all below it as dead.
    fn mark_subtree_dead(&mut self, node: NodeId) {
        self.liveness[node].checked = DEAD;
        self.problem
            .budget
            .spend((self.liveness.len() - node) as usize / 2);
        for later in node + 1..self.liveness.len() {
            if self
                .tree
                .origin(later)
                .is_some_and(|(parent, _)| self.liveness[parent].checked == DEAD)
            {
                self.liveness[later].checked = DEAD;
            }
        }
    }

    /// Frees the positions, and keeps what was learnt about deadlocks.
    pub(crate) fn forget(&mut self) {
        self.tree = Tree::new();
        self.liveness = Arena::default();
    }

    pub(crate) fn bytes(&self) -> usize {
        let fixed = self.problem.distances.bytes() + self.expander.bytes();
        fixed + self.tree.bytes() + self.liveness.bytes() + self.deadlocks.bytes()
    }
}
