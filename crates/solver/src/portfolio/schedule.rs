//! Shares work and memory among the strategies.

use std::convert::Infallible;
use std::ops::ControlFlow::{self, Break, Continue};

use super::{Verdict, or_end};
use crate::Limit;
use crate::board::Way;
use crate::fess::Explored;
use crate::position::Move;

/// Short enough that memory cannot grow much between two checks.
const TURN_TICKS: u64 = 10_000;

/// A* works alone for this long before the other lanes start, so that small levels get an optimal
/// solution.
const HEAD_START: u64 = 20_000;

/// When memory fills up, the searches start afresh with other settings, but only this often.
const MAX_PURGES: usize = 16;

/// What the strategies of one thread have in common.
pub(super) struct SharedState<'a, const N: usize> {
    explored: [Explored<'a, N>; 2],
    /// The best lower bound on the pushes so far.
    pub(super) at_least: u32,
    pub(super) is_past_opening: bool,
    /// What no lane held at the end of the last turn.
    pub(super) free_bytes: usize,
}

impl<'a, const N: usize> SharedState<'a, N> {
    pub(super) fn new(forward: Explored<'a, N>, backward: Explored<'a, N>, at_least: u32) -> Self {
        Self {
            free_bytes: forward.problem.budget.memory(),
            explored: [forward, backward],
            at_least,
            is_past_opening: false,
        }
    }

    pub(super) fn explored(&self, way: Way) -> &Explored<'a, N> {
        &self.explored[way as usize]
    }

    /// What the searches in direction `way` have explored, and what the opposite ones have.
    pub(super) fn explored_and_opposite(
        &mut self,
        way: Way,
    ) -> (&mut Explored<'a, N>, &Explored<'a, N>) {
        let [forward, backward] = &mut self.explored;
        match way {
            Way::Push => (forward, backward),
            Way::Pull => (backward, forward),
        }
    }

    pub(super) fn solved(&self, moves: Vec<Move>) -> Verdict {
        let at_least = self.at_least;
        Verdict::Solved { moves, at_least }
    }
}

pub(super) enum Status {
    Working,
    /// This lane has nothing more to try.
    Finished,
    /// A search ran out of positions, so only a proof is still worth working on.
    OnlyProofLeft,
}

/// One strategy, which can be paused after any step.
pub(super) trait Lane<'a, const N: usize> {
    /// Does a little work. A verdict ends the whole search.
    fn advance(&mut self, shared: &mut SharedState<'a, N>) -> ControlFlow<Verdict, Status>;

    /// Drops the current attempt, and with it every reference to the shared positions.
    fn release(&mut self);

    fn bytes(&self) -> usize;

    /// Whether this lane can prove a level unsolvable. Such a lane keeps its own positions.
    fn is_exact(&self) -> bool {
        false
    }
}

struct Slot<'a, const N: usize> {
    lane: Box<dyn Lane<'a, N> + 'a>,
    share: u64,
    share_after_opening: u64,
    /// The work done, divided by the share. The lane that is furthest behind goes next.
    clock: u64,
}

pub(super) struct Schedule<'a, const N: usize> {
    shared: SharedState<'a, N>,
    slots: Vec<Slot<'a, N>>,
    purges: usize,
    /// What to report if every lane finishes.
    limit: Limit,
}

impl<'a, const N: usize> Schedule<'a, N> {
    pub(super) fn new(shared: SharedState<'a, N>) -> Self {
        Self {
            shared,
            slots: Vec::new(),
            purges: 0,
            limit: Limit::Strategy,
        }
    }

    pub(super) fn add(&mut self, share: u64, lane: impl Lane<'a, N> + 'a) {
        self.add_opener([share; 2], lane);
    }

    /// Adds a lane whose share changes when the opening ends.
    pub(super) fn add_opener(
        &mut self,
        [share, share_after_opening]: [u64; 2],
        lane: impl Lane<'a, N> + 'a,
    ) {
        if share == 0 {
            return;
        }
        // A lane that joins late gets no credit for the time before.
        let now = self.slots.iter().map(|slot| slot.clock).min().unwrap_or(0);
        self.slots.push(Slot {
            clock: now.max(if lane.is_exact() { 0 } else { HEAD_START }),
            lane: Box::new(lane),
            share,
            share_after_opening,
        });
    }

    pub(super) fn run(mut self) -> ControlFlow<Verdict, Infallible> {
        loop {
            self.run_until(u64::MAX)?;
        }
    }

    /// Takes turns until the whole search has spent more than `ticks`.
    pub(super) fn run_until(&mut self, ticks: u64) -> ControlFlow<Verdict> {
        let budget = self.shared.explored(Way::Push).problem.budget;
        while budget.spent() <= ticks {
            let slots = 0..self.slots.len();
            let Some(next) = slots.min_by_key(|&index| self.slots[index].clock) else {
                return Break(self.limit.into());
            };
            self.take_turn(next)?;
            self.make_room()?;
        }
        Continue(())
    }

    pub(super) fn end_opening(&mut self) {
        self.shared.is_past_opening = true;
        for slot in &mut self.slots {
            slot.share = slot.share_after_opening;
        }
        for explored in &mut self.shared.explored {
            explored.deadlocks.look_near_moves();
        }
    }

    fn take_turn(&mut self, index: usize) -> ControlFlow<Verdict> {
        let budget = self.shared.explored(Way::Push).problem.budget;
        let (slot, start) = (&mut self.slots[index], budget.spent());
        while budget.spent() - start < TURN_TICKS {
            budget.spend(1);
            let status = slot.lane.advance(&mut self.shared)?;
            or_end(budget.check())?;
            match status {
                Status::Working => continue,
                Status::Finished => drop(self.slots.remove(index)),
                Status::OnlyProofLeft => self.slots.retain(|slot| slot.lane.is_exact()),
            }
            return Continue(());
        }
        slot.clock += (budget.spent() - start) / slot.share;
        Continue(())
    }

    fn make_room(&mut self) -> ControlFlow<Verdict> {
        let memory = self.shared.explored(Way::Push).problem.budget.memory();
        let held_by = |slots: &[Slot<N>], exact: bool| -> usize {
            let lanes = slots.iter().filter(|slot| slot.lane.is_exact() == exact);
            lanes.map(|slot| slot.lane.bytes()).sum()
        };
        loop {
            let exact = held_by(&self.slots, true);
            let others = held_by(&self.slots, false)
                + self
                    .shared
                    .explored
                    .iter()
                    .map(Explored::bytes)
                    .sum::<usize>();
            if let Some(free_bytes) = memory.checked_sub(exact + others) {
                self.shared.free_bytes = free_bytes;
                return Continue(());
            }
            self.limit = Limit::Memory;
            let provers = (0..self.slots.len()).filter(|&index| self.slots[index].lane.is_exact());
            match provers.max_by_key(|&index| self.slots[index].lane.bytes()) {
                Some(largest) if exact > others => drop(self.slots.remove(largest)),
                _ if self.purges < MAX_PURGES => self.purge(),
                _ => return Break(Limit::Memory.into()),
            }
        }
    }

    fn purge(&mut self) {
        self.purges += 1;
        self.slots.iter_mut().for_each(|slot| slot.lane.release());
        self.shared.explored.iter_mut().for_each(Explored::forget);
    }
}
