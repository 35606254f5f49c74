//! Counts work, and watches the clock and the cancel signal.

use std::cell::Cell;
use std::time::{Duration, Instant};

use crate::{Cancel, Limit, Options};

/// Work is counted in ticks of roughly ten nanoseconds; callers count in units of this many.
pub(crate) const TICKS_PER_UNIT: u64 = 100;

const TICKS_BETWEEN_CLOCK_READS: u64 = 20_000;

/// The most of the memory limit that is set aside for the rest of the process.
const MAX_MEMORY_RESERVE: usize = 12 << 20;

pub(crate) struct Budget {
    spent: Cell<u64>,
    next_clock_read: Cell<u64>,
    max_ticks: u64,
    deadline: Option<Instant>,
    signals: Vec<Cancel>,
    memory: usize,
    pub(crate) max_pushes: usize,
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
            max_pushes: options.push_limit,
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

    /// One of `threads` equal budgets, which also ends when `signal` is cancelled.
    pub(crate) fn share(&self, threads: usize, signal: &Cancel) -> Self {
        let mut share = self.part(u64::MAX);
        share.memory /= threads;
        share.signals.push(signal.clone());
        share
    }

    /// Brings the deadline forward, to leave time for what must follow.
    pub(crate) fn leaving(&self, time: Duration) -> Self {
        Self {
            deadline: self
                .deadline
                .map(|end| end.checked_sub(time).unwrap_or(end)),
            ..self.part(u64::MAX)
        }
    }

    /// What is left of this budget beside `bytes` that are in use. The caller charges what it
    /// spends to this one.
    pub(crate) fn leaving_bytes(&self, bytes: usize) -> Self {
        Self {
            memory: self.memory.saturating_sub(bytes),
            ..self.part(u64::MAX)
        }
    }

    /// A budget of at most `ticks`. The caller charges what it spends to this one.
    pub(crate) fn part(&self, ticks: u64) -> Self {
        Self {
            spent: Cell::new(0),
            next_clock_read: Cell::new(0),
            max_ticks: ticks.min(self.max_ticks.saturating_sub(self.spent())),
            signals: self.signals.clone(),
            ..*self
        }
    }

    /// Fails once a limit is reached, and from then on. Cheap enough for inner loops.
    pub(crate) fn check(&self) -> Result<(), Limit> {
        let spent = self.spent();
        if spent > self.max_ticks {
            return Err(Limit::Work);
        }
        if spent >= self.next_clock_read.get() {
            self.check_clock()?;
            self.next_clock_read.set(spent + TICKS_BETWEEN_CLOCK_READS);
        }
        Ok(())
    }

    /// Fails at the deadline or on a cancel, whatever work was done.
    pub(crate) fn check_clock(&self) -> Result<(), Limit> {
        if self.signals.iter().any(Cancel::is_cancelled) {
            Err(Limit::Cancelled)
        } else if self.deadline.is_some_and(|end| Instant::now() >= end) {
            Err(Limit::Time)
        } else {
            Ok(())
        }
    }
}
