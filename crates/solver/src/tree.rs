//! The positions that a search has reached, and how it got to each.

use crate::arena::{Arena, growing_bytes};
use crate::board::{Bits, Square, Way};
use crate::position::{Move, Position};
use crate::problem::Problem;

/// A position's number in its tree.
pub(crate) type NodeId = u32;

const NO_PARENT: NodeId = NodeId::MAX;

struct Node<const N: usize> {
    boxes: Bits<N>,
    player: u32,
    parent: NodeId,
    arrival: Move,
}

/// Positions are compared whole, never by hash alone, so a tree can support a proof.
pub(crate) struct Tree<const N: usize> {
    nodes: Arena<Node<N>>,
    /// Open addressing on the boxes alone: half a hash, then the node's number plus one.
    slots: Vec<(u32, u32)>,
}

impl<const N: usize> Tree<N> {
    pub(crate) fn new() -> Self {
        Self {
            nodes: Arena::default(),
            slots: vec![(0, 0); 64],
        }
    }

    pub(crate) fn boxes(&self, id: NodeId) -> &Bits<N> {
        &self.nodes[id].boxes
    }

    pub(crate) fn player(&self, id: NodeId) -> Square {
        self.nodes[id].player as Square
    }

    /// The nodes that have these boxes, wherever the player is.
    pub(crate) fn with_boxes(&self, boxes: &Bits<N>) -> impl Iterator<Item = NodeId> {
        let (tag, mask) = (boxes.digest() as u32, self.slots.len() - 1);
        let slots = (tag as usize..).map(move |index| self.slots[index & mask]);
        slots
            .take_while(|slot| slot.1 != 0)
            .filter(move |slot| slot.0 == tag && self.boxes(slot.1 - 1) == boxes)
            .map(|slot| slot.1 - 1)
    }

    pub(crate) fn find(&self, position: &Position<N>) -> Option<NodeId> {
        let mut candidates = self.with_boxes(&position.boxes);
        candidates.find(|&id| position.reach.has(self.player(id)))
    }

    /// Adds a position that is not in the tree. A root has no `origin`.
    pub(crate) fn add(&mut self, position: &Position<N>, origin: Option<(NodeId, Move)>) -> NodeId {
        let (parent, arrival) = origin.unwrap_or((NO_PARENT, Move::new(0, 0, 0)));
        let id = self.nodes.push(Node {
            boxes: position.boxes,
            player: position.player() as u32,
            parent,
            arrival,
        });
        if 3 * id as usize > 2 * self.slots.len() {
            let doubled = vec![(0, 0); 2 * self.slots.len()];
            let slots = std::mem::replace(&mut self.slots, doubled);
            slots
                .into_iter()
                .filter(|slot| slot.1 != 0)
                .for_each(|slot| self.place(slot));
        }
        self.place((position.boxes.digest() as u32, id + 1));
        id
    }

    fn place(&mut self, slot: (u32, u32)) {
        let mask = self.slots.len() - 1;
        let mut index = slot.0 as usize & mask;
        while self.slots[index].1 != 0 {
            index = (index + 1) & mask;
        }
        self.slots[index] = slot;
    }

    /// Records a shorter way to a node.
    pub(crate) fn reparent(&mut self, id: NodeId, parent: NodeId, arrival: Move) {
        let node = &mut self.nodes[id];
        (node.parent, node.arrival) = (parent, arrival);
    }

    /// The node's parent and the move from it, unless it is a root.
    pub(crate) fn origin(&self, id: NodeId) -> Option<(NodeId, Move)> {
        let node = &self.nodes[id];
        (node.parent != NO_PARENT).then_some((node.parent, node.arrival))
    }

    /// The pushes between a node and its root, in the order they are played. For a tree of pulls
    /// they lead from the node to the root.
    pub(crate) fn pushes(&self, mut id: NodeId, problem: &Problem<N>) -> Vec<Move> {
        let mut moves = Vec::new();
        while let Some((parent, step)) = self.origin(id) {
            moves.push(match problem.way {
                Way::Push => step,
                Way::Pull => {
                    let before = problem.position(*self.boxes(parent), self.player(parent));
                    let sides = problem.board.sides(step.from(), &before.reach);
                    Move::new(step.to(), step.from(), sides.trailing_zeros() as usize)
                }
            });
            id = parent;
        }
        if problem.way == Way::Push {
            moves.reverse();
        }
        moves
    }

    pub(crate) fn bytes(&self) -> usize {
        self.nodes.bytes() + growing_bytes::<(u32, u32)>(self.slots.len())
    }
}
