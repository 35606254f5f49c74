//! Shares work and memory among the strategies.

use std::convert::Infallible;
use std::ops::ControlFlow::{self, Break, Continue};

use super::{Verdict, or_end};
use crate::Limit;
use crate::board::Way;
use crate::fess::Half;
use crate::position::Move;

/// Short enough that memory cannot grow much between two checks.
const TURN_TICKS: u64 = 10_000;

/// The other lanes' clocks start at this, so that small levels get an optimal solution from A*.
const HEAD_START: u64 = 20_000;

/// When memory fills up, the searches start afresh with other settings, but only this often.
const MAX_PURGES: usize = 16;

/// What the strategies of one thread have in common.
pub(super) struct Shared<'a, const N: usize> {
    halves: [Half<'a, N>; 2],
    /// The best lower bound on the pushes so far.
    pub(super) at_least: u32,
}

impl<'a, const N: usize> Shared<'a, N> {
    pub(super) fn new(forward: Half<'a, N>, backward: Half<'a, N>, at_least: u32) -> Self {
        let halves = [forward, backward];
        Self { halves, at_least }
    }

    pub(super) fn half(&self, way: Way) -> &Half<'a, N> {
        &self.halves[way as usize]
    }

    /// The half that searches `way`, and the one that it could meet.
    pub(super) fn facing(&mut self, way: Way) -> (&mut Half<'a, N>, &Half<'a, N>) {
        let [forward, backward] = &mut self.halves;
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
    Retired,
    /// A search ran out of positions, so only a proof is still worth working on.
    Hopeless,
}

/// One strategy, which can be paused after any step.
pub(super) trait Lane<'a, const N: usize> {
    /// Does a little work. A verdict ends the whole search.
    fn advance(&mut self, shared: &mut Shared<'a, N>) -> ControlFlow<Verdict, Status>;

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
    /// The work done, divided by the share. The lane that is furthest behind goes next.
    clock: u64,
}

pub(super) struct Schedule<'a, const N: usize> {
    shared: Shared<'a, N>,
    slots: Vec<Slot<'a, N>>,
    purges: usize,
    /// What to report if every lane retires.
    limit: Limit,
}

impl<'a, const N: usize> Schedule<'a, N> {
    pub(super) fn new(shared: Shared<'a, N>) -> Self {
        Self {
            shared,
            slots: Vec::new(),
            purges: 0,
            limit: Limit::Strategy,
        }
    }

    pub(super) fn add(&mut self, share: u64, lane: impl Lane<'a, N> + 'a) {
        if share == 0 {
            return;
        }
        self.slots.push(Slot {
            clock: if lane.is_exact() { 0 } else { HEAD_START },
            lane: Box::new(lane),
            share,
        });
    }

    pub(super) fn run(mut self) -> ControlFlow<Verdict, Infallible> {
        while let Some(next) = (0..self.slots.len()).min_by_key(|&index| self.slots[index].clock) {
            self.take_turn(next)?;
            self.make_room()?;
        }
        Break(self.limit.into())
    }

    fn take_turn(&mut self, index: usize) -> ControlFlow<Verdict> {
        let budget = self.shared.half(Way::Push).course.budget;
        let (slot, start) = (&mut self.slots[index], budget.spent());
        while budget.spent() - start < TURN_TICKS {
            budget.spend(1);
            let status = slot.lane.advance(&mut self.shared)?;
            or_end(budget.check())?;
            match status {
                Status::Working => continue,
                Status::Retired => drop(self.slots.remove(index)),
                Status::Hopeless => self.slots.retain(|slot| slot.lane.is_exact()),
            }
            return Continue(());
        }
        slot.clock += (budget.spent() - start) / slot.share;
        Continue(())
    }

    fn make_room(&mut self) -> ControlFlow<Verdict> {
        let memory = self.shared.half(Way::Push).course.budget.memory();
        let held_by = |slots: &[Slot<N>], exact: bool| -> usize {
            let lanes = slots.iter().filter(|slot| slot.lane.is_exact() == exact);
            lanes.map(|slot| slot.lane.bytes()).sum()
        };
        loop {
            let exact = held_by(&self.slots, true);
            let others = held_by(&self.slots, false)
                + self.shared.halves.iter().map(Half::bytes).sum::<usize>();
            if exact + others <= memory {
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
        self.shared.halves.iter_mut().for_each(Half::forget);
    }
}
