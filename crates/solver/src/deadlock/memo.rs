//! Remembers, by digest, the subsets that were not proved dead. If two digests collide, a proof may
//! be missed, but no wrong one is made.

use crate::arena::growing_bytes;
use crate::budget::Budget;

/// The effort noted for a subset that no effort would prove dead.
pub(super) const ALIVE: u32 = u32::MAX;

const MIN_SLOTS: usize = 1 << 8;
const MAX_SLOTS: usize = 1 << 20;

pub(super) struct Memo {
    /// The high half of a digest, and the effort that was tried.
    slots: Vec<(u32, u32)>,
    writes: usize,
}

impl Memo {
    pub(super) fn new() -> Self {
        Self {
            slots: vec![(0, 0); MIN_SLOTS],
            writes: 0,
        }
    }

    /// The effort that has failed to prove a subset dead: 0 if none is known, or [`ALIVE`].
    pub(super) fn tried(&self, digest: u64) -> u32 {
        let (tag, effort) = self.slots[digest as usize & (self.slots.len() - 1)];
        if tag == (digest >> 32) as u32 {
            effort
        } else {
            0
        }
    }

    pub(super) fn note(&mut self, digest: u64, effort: u32, budget: &Budget) {
        self.writes += 1;
        let most = MAX_SLOTS.min(budget.memory() / 512);
        if 2 * self.writes > self.slots.len() && self.slots.len() < most {
            // Both halves hold every entry, so each is found whatever the new bit of its hash.
            self.slots.extend_from_within(..);
        }
        let slot = digest as usize & (self.slots.len() - 1);
        self.slots[slot] = ((digest >> 32) as u32, effort);
    }

    pub(super) fn bytes(&self) -> usize {
        growing_bytes::<(u32, u32)>(self.slots.len())
    }
}
