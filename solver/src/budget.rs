//! Counts work, and watches the clock and the cancel signal.

use std::cell::Cell;
use std::time::Instant;

use crate::{Cancel, Limit, Options};

/// Work is counted in ticks of roughly ten nanoseconds; callers count in units of this many.
pub(crate) const TICKS_PER_UNIT: u64 = 100;

const TICKS_BETWEEN_CLOCK_READS: u64 = 20_000;

/// The process that runs the search needs room too.
const MAX_MEMORY_RESERVE: usize = 12 << 20;

pub(crate) struct Budget {
    spent: Cell<u64>,
    next_clock_read: Cell<u64>,
    max_ticks: u64,
    deadline: Option<Instant>,
    signals: Vec<Cancel>,
    memory: usize,
}

impl Budget {
    pub(crate) fn new(options: &Options) -> Self {
        let units = options.work_limit.unwrap_or(u64::MAX);
        let memory = options.memory_limit;
        Self {
            spent: Cell::new(0),
            next_clock_read: Cell::new(0),
            max_ticks: units.saturating_mul(TICKS_PER_UNIT),
            deadline: options
                .time_limit
                .and_then(|limit| Instant::now().checked_add(limit)),
            signals: vec![options.cancel.clone()],
            memory: memory - (memory / 2).min(MAX_MEMORY_RESERVE),
        }
    }

    pub(crate) fn spend(&self, ticks: usize) {
        self.spent.set(self.spent.get() + ticks as u64);
    }

    pub(crate) fn spent(&self) -> u64 {
        self.spent.get()
    }

    /// The bytes that the search may hold.
    pub(crate) fn memory(&self) -> usize {
        self.memory
    }

    /// Fails once a limit is reached. Cheap enough for inner loops.
    pub(crate) fn check(&self) -> Result<(), Limit> {
        let spent = self.spent();
        if spent > self.max_ticks {
            return Err(Limit::Work);
        }
        if spent >= self.next_clock_read.get() {
            if self.signals.iter().any(Cancel::is_cancelled) {
                return Err(Limit::Cancelled);
            }
            if self.deadline.is_some_and(|end| Instant::now() >= end) {
                return Err(Limit::Time);
            }
            self.next_clock_read.set(spent + TICKS_BETWEEN_CLOCK_READS);
        }
        Ok(())
    }
}
