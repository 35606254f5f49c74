//! When to stop.

use std::time::{Duration, Instant};

use sokoban_solver::{Cancel, Options};

/// What ends a review early. The default is no limit but the solver's on memory.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Limits {
    deadline: Option<Instant>,
    work: Option<u64>,
    cancel: Cancel,
}

impl Limits {
    /// Stops this long from now.
    pub fn time_limit(self, limit: Duration) -> Self {
        let deadline = Instant::now().checked_add(limit);
        Self { deadline, ..self }
    }

    /// Gives each search at most this many of [the solver's units](Options::work_limit). With no
    /// other limit, the result is the same on every machine.
    pub fn work_limit(self, units: u64) -> Self {
        let work = Some(units);
        Self { work, ..self }
    }

    /// Stops when `signal` is cancelled.
    pub fn cancel_on(self, signal: &Cancel) -> Self {
        let cancel = signal.clone();
        Self { cancel, ..self }
    }

    pub(crate) fn is_reached(&self) -> bool {
        self.cancel.is_cancelled() || self.deadline.is_some_and(|end| Instant::now() >= end)
    }

    pub(crate) fn most_work(&self) -> u64 {
        self.work.unwrap_or(u64::MAX)
    }

    /// For a search that starts now.
    pub(crate) fn options(&self) -> Options {
        let options = Options::default().work_limit(self.most_work());
        let options = options.cancel_on(&self.cancel);
        match self.deadline {
            Some(end) => options.time_limit(end.saturating_duration_since(Instant::now())),
            None => options,
        }
    }
}
