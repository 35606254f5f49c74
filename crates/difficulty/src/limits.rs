//! What may stop a rating.

use sokoban_solver::{Cancel, Limit, Options};

/// A cancel signal and a memory limit. By default there is neither.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Limits {
    memory: Option<usize>,
    cancel: Cancel,
}

impl Limits {
    /// Limits the memory that the rating's searches hold.
    pub fn memory_limit(self, bytes: usize) -> Self {
        let memory = Some(bytes);
        Self { memory, ..self }
    }

    /// Stops the rating when `signal` is cancelled.
    pub fn cancel_on(self, signal: &Cancel) -> Self {
        let cancel = signal.clone();
        Self { cancel, ..self }
    }

    /// Fails if the rating was cancelled, or may not hold this many bytes.
    pub(crate) fn check(&self, bytes: usize) -> Result<(), Limit> {
        if self.cancel.is_cancelled() {
            Err(Limit::Cancelled)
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
        let options = Options::default().cancel_on(&self.cancel);
        Ok(options.memory_limit(bytes))
    }
}
