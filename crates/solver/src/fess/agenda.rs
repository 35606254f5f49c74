//! Decides which move a search plays next.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};

use super::guide::{Child, Standing};
use super::rank::{Field, Rank};
use crate::arena::{Arena, growing_bytes};
use crate::board::scramble;
use crate::position::Move;
use crate::tree::NodeId;

/// Most moves are never played, so a position keeps this many at first, and lists its moves
/// again if they run out.
const FIRST_BATCH: usize = 6;

#[derive(Clone, Copy)]
pub(crate) struct Policy {
    /// The features that choose a position's cell.
    pub(crate) cell: u64,
    /// Those of them that progress on the first may worsen. If given, most turns go to the *front*:
    /// the cells that no other beats on both.
    pub(crate) drawbacks: Option<u64>,
    /// Whether moves that no advisor picked wait behind those that one did.
    pub(crate) weighted: bool,
    /// Whether a position is filed under the best features on its path, so that a setback stays
    /// in the advanced cell instead of opening a poor one.
    pub(crate) best_on_path: bool,
    pub(crate) seed: u64,
}

/// An expanded position's number in its agenda.
pub(crate) type EntryId = u32;

struct Entry {
    node: NodeId,
    /// How many moves on its path no advisor picked.
    weight: u32,
    filed_under: Rank,
    cell: u32,
    /// Its unplayed moves in `moves`; those before `advised_end` were advised.
    next: u32,
    advised_end: u32,
    end: u32,
    /// How many moves to keep when it is expanded again; 0 if there are no more.
    next_batch: u32,
}

type Queue = BinaryHeap<Reverse<(u32, Rank, EntryId)>>;

/// What the agenda wants done with one of its positions.
pub(crate) struct Turn {
    pub(crate) entry: EntryId,
    pub(crate) node: NodeId,
    /// The move to play, or `None` to list the position's moves again.
    pub(crate) step: Option<Move>,
    weight: u32,
}

pub(crate) struct Agenda {
    policy: Policy,
    entries: Arena<Entry>,
    moves: Arena<(Move, Rank)>,
    cells: Vec<Queue>,
    cell_numbers: BTreeMap<u64, u32>,
    /// The cells with work, by the best rank filed in each.
    active: BTreeMap<Rank, u32>,
    best_of_cell: Vec<Rank>,
    /// Empty when it must be worked out again.
    front: Vec<u32>,
    last_rotated: Rank,
    newest: Option<u32>,
    turns: u64,
    queued: usize,
    most_queued: usize,
}

impl Agenda {
    pub(crate) fn new(policy: Policy) -> Self {
        Self {
            policy,
            entries: Arena::default(),
            moves: Arena::default(),
            cells: Vec::new(),
            cell_numbers: BTreeMap::new(),
            active: BTreeMap::new(),
            best_of_cell: Vec::new(),
            front: Vec::new(),
            last_rotated: 0,
            newest: None,
            turns: 0,
            queued: 0,
            most_queued: 0,
        }
    }

    pub(crate) fn is_weighted(&self) -> bool {
        self.policy.weighted
    }

    /// Files a newly expanded position, reached by `turn` unless it is a root.
    pub(crate) fn add(
        &mut self,
        turn: Option<&Turn>,
        node: NodeId,
        rank: Rank,
        children: &mut Vec<Child>,
    ) {
        let inherited = turn.filter(|_| self.policy.best_on_path);
        let filed_under =
            inherited.map_or(rank, |turn| self.entries[turn.entry].filed_under.min(rank));
        let cell = self.cell_for(filed_under);
        let id = self.entries.push(Entry {
            node,
            weight: turn.map_or(0, |turn| turn.weight),
            filed_under,
            cell,
            next: 0,
            advised_end: 0,
            end: 0,
            next_batch: FIRST_BATCH as u32,
        });
        self.refill(id, children);
    }

    /// Keeps the advised moves and the next batch of the others.
    pub(crate) fn refill(&mut self, id: EntryId, children: &mut Vec<Child>) {
        let entry = &mut self.entries[id];
        let last_kept = entry.end.checked_sub(1).map(|last| self.moves[last]);
        let salt = scramble(self.policy.seed ^ u64::from(entry.node) << 20);
        entry.next = self.moves.len();
        children.retain_mut(|child| {
            child.rank |= (child.step.code() ^ salt).wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 58
                & Field::NOISE.mask();
            child.standing != Standing::Dead
                && last_kept.is_none_or(|(step, rank)| {
                    (child.rank, child.step.code()) > (rank, step.code())
                })
        });
        let advised = children
            .iter()
            .filter(|child| child.standing == Standing::Advised)
            .count();
        let key = |child: &Child| {
            (
                child.standing != Standing::Advised,
                child.rank,
                child.step.code(),
            )
        };
        let kept = advised + entry.next_batch as usize;
        if kept < children.len() {
            children.select_nth_unstable_by_key(kept, key);
            children.truncate(kept);
            entry.next_batch *= 4;
        } else {
            entry.next_batch = 0;
        }
        children.sort_unstable_by_key(key);
        for child in children {
            self.moves.push((child.step, child.rank));
        }
        entry.advised_end = entry.next + advised as u32;
        entry.end = self.moves.len();
        self.requeue(id);
    }

    fn cell_for(&mut self, rank: Rank) -> u32 {
        let cell = *self
            .cell_numbers
            .entry(rank & self.policy.cell)
            .or_insert_with(|| {
                self.cells.push(Queue::new());
                self.best_of_cell.push(rank);
                self.front.clear();
                self.newest = Some(self.cells.len() as u32 - 1);
                self.cells.len() as u32 - 1
            });
        let best = &mut self.best_of_cell[cell as usize];
        if rank < *best {
            if self.active.remove(best).is_some() {
                self.active.insert(rank, cell);
            }
            *best = rank;
        }
        cell
    }

    /// Queues a position under its next move, if it has one. Every turn must end with this, unless
    /// the position is dead.
    pub(crate) fn requeue(&mut self, id: EntryId) {
        let entry = &self.entries[id];
        if entry.next == entry.end && entry.next_batch == 0 {
            return;
        }
        let rank = self.moves[entry.next.min(entry.end - 1)].1;
        let weight =
            entry.weight + u32::from(self.policy.weighted && entry.next >= entry.advised_end);
        let queue = &mut self.cells[entry.cell as usize];
        if queue.is_empty() {
            self.active
                .insert(self.best_of_cell[entry.cell as usize], entry.cell);
        }
        queue.push(Reverse((weight, rank, id)));
        self.queued += 1;
        self.most_queued = self.most_queued.max(self.queued);
    }

    /// Alternates between the best cell, or the front, and the next in rotation, and takes the move with the
    /// fewest unadvised moves on its path.
    pub(crate) fn next(&mut self) -> Option<Turn> {
        self.turns += 1;
        loop {
            let cell = self.choose_cell()?;
            let Some(Reverse((weight, _, id))) = self.cells[cell as usize].pop() else {
                self.active.remove(&self.best_of_cell[cell as usize]);
                self.front.clear();
                continue;
            };
            self.queued -= 1;
            let entry = &mut self.entries[id];
            let step = (entry.next < entry.end).then(|| {
                entry.next += 1;
                self.moves[entry.next - 1].0
            });
            return Some(Turn {
                entry: id,
                node: entry.node,
                step,
                weight,
            });
        }
    }

    fn choose_cell(&mut self) -> Option<u32> {
        let best = self.active.first_key_value()?;
        match self.policy.drawbacks {
            None if self.turns.is_multiple_of(2) => return Some(*best.1),
            Some(drawbacks) if !self.turns.is_multiple_of(3) => {
                return Some(self.next_of_front(drawbacks));
            }
            _ => {}
        }
        if let Some(cell) = self.newest.take() {
            return Some(cell);
        }
        let (&rank, &cell) = self
            .active
            .range(..self.last_rotated)
            .next_back()
            .or(self.active.last_key_value())?;
        self.last_rotated = rank;
        Some(cell)
    }

    fn next_of_front(&mut self, drawbacks: u64) -> u32 {
        if self.front.is_empty() {
            let mut fewest = u64::MAX;
            for (&rank, &cell) in &self.active {
                if rank & drawbacks < fewest {
                    fewest = rank & drawbacks;
                    self.front.push(cell);
                }
            }
        }
        let front_turns = self.turns - self.turns / 3;
        self.front[front_turns as usize % self.front.len()]
    }

    pub(crate) fn bytes(&self) -> usize {
        let queues =
            growing_bytes::<(u32, Rank, EntryId)>(self.most_queued) + 200 * self.cells.len();
        self.entries.bytes() + self.moves.bytes() + queues
    }
}
