//! What may stop a rating.

use std::time::{Duration, Instant};

use sokoban_solver::{Cancel, Limit, Options};

/// A cancel signal, and limits on memory and time. By default there are none.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Limits {
    memory: Option<usize>,
    deadline: Option<Instant>,
    cancel: Cancel,
}

impl Limits {
    /// Limits the memory that the rating's searches hold.
    pub fn memory_limit(self, bytes: usize) -> Self {
        let memory = Some(bytes);
        Self { memory, ..self }
    }

    /// Limits the wall-clock time, counted from this call.
    pub fn time_limit(self, limit: Duration) -> Self {
        let deadline = Instant::now().checked_add(limit);
        Self { deadline, ..self }
    }

    /// Stops the rating when `signal` is cancelled.
    pub fn cancel_on(self, signal: &Cancel) -> Self {
        let cancel = signal.clone();
        Self { cancel, ..self }
    }

    /// Fails if the rating was cancelled, is late, or may not hold this many bytes.
    pub(crate) fn check(&self, bytes: usize) -> Result<(), Limit> {
        if self.cancel.is_cancelled() {
            Err(Limit::Cancelled)
        } else if self.deadline.is_some_and(|end| Instant::now() >= end) {
            Err(Limit::Time)
        } else if self.memory.is_some_and(|limit| bytes > limit) {
            Err(Limit::Memory)
        } else {
            Ok(())
        }
    }

    /// Options for a search that may hold `bytes`. The solver takes other paths with less memory,
    /// so it gets all of them or the rating fails.
    pub(crate) fn solver_options(&self, bytes: usize) -> Result<Options, Limit> {
        self.check(bytes)?;
        let mut options = Options::default().cancel_on(&self.cancel);
        if let Some(end) = self.deadline {
            options = options.time_limit(end.saturating_duration_since(Instant::now()));
        }
        Ok(options.memory_limit(bytes))
    }
}
