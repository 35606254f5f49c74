//! What a caller asks of the solver.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use crate::Measure;

/// Which searches to run.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Strategy {
    /// All of them in turn; the first solution wins.
    #[default]
    Auto,
    /// Only a solution with the fewest pushes will do.
    Optimal,
    /// Search backward from the solved position, pulling boxes.
    Pull,
}

/// Stops a search from another thread. Clones share one signal.
#[derive(Clone, Debug, Default)]
pub struct Cancel(Arc<AtomicBool>);

impl Cancel {
    /// Stops every search that holds this signal, now and later.
    pub fn cancel(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    /// Whether [`Cancel::cancel`] was called.
    pub fn is_cancelled(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}

/// A search's strategy and budget. The default is [`Strategy::Auto`] on one thread, with 1 GiB
/// of memory and no other limit.
#[derive(Clone, Debug)]
#[must_use]
pub struct Options {
    pub(crate) strategy: Strategy,
    pub(crate) time_limit: Option<Duration>,
    pub(crate) work_limit: Option<u64>,
    pub(crate) push_limit: usize,
    pub(crate) memory_limit: usize,
    pub(crate) threads: usize,
    pub(crate) cancel: Cancel,
    pub(crate) measure: Measure,
    pub(crate) seed: u64,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            strategy: Strategy::Auto,
            time_limit: None,
            work_limit: None,
            push_limit: usize::MAX,
            memory_limit: 1 << 30,
            threads: 1,
            measure: Measure::Pushes,
            seed: 0,
            cancel: Cancel::default(),
        }
    }
}

impl Options {
    /// Chooses the searches to run.
    pub fn strategy(self, strategy: Strategy) -> Self {
        Self { strategy, ..self }
    }

    /// Chooses the count that [`shorten`](crate::shorten()) and [`shortest`](crate::shortest())
    /// minimise. The default is pushes.
    pub fn by(self, measure: Measure) -> Self {
        Self { measure, ..self }
    }

    /// Varies the search: another seed tries the strategies with other settings. The default is 0.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Limits the wall-clock time, counted from the call.
    pub fn time_limit(self, limit: Duration) -> Self {
        let time_limit = Some(limit);
        Self { time_limit, ..self }
    }

    /// Limits the work of each thread, which is counted alike on every machine. A unit is in the
    /// order of a microsecond.
    pub fn work_limit(self, units: u64) -> Self {
        let work_limit = Some(units);
        Self { work_limit, ..self }
    }

    /// Lets [`solve`](crate::solve) stop with [`Limit::Pushes`](crate::Limit::Pushes) once it has
    /// proved that no solution has this few pushes. It may still return a longer one.
    pub fn push_limit(self, push_limit: usize) -> Self {
        Self { push_limit, ..self }
    }

    /// Limits the memory that the search holds, over all its threads.
    pub fn memory_limit(self, bytes: usize) -> Self {
        Self {
            memory_limit: bytes,
            ..self
        }
    }

    /// Runs searches side by side on up to this many threads, and no more than there are cores.
    pub fn threads(self, threads: usize) -> Self {
        let threads = threads.max(1);
        Self { threads, ..self }
    }

    /// Stops the search when `signal` is cancelled.
    pub fn cancel_on(self, signal: &Cancel) -> Self {
        let cancel = signal.clone();
        Self { cancel, ..self }
    }
}
