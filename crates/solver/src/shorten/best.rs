//! What the threads share: the best solution so far, and how short any solution can be.

use std::sync::{Mutex, MutexGuard, PoisonError};

use super::path::Path;
use crate::Cancel;
use crate::measure::{Cost, measured};

pub(super) struct Best<'a> {
    state: Mutex<State>,
    report: &'a (dyn Fn(Cost) + Sync),
    /// Cancelled once no solution can be shorter in either count.
    pub(super) settled: Cancel,
}

struct State {
    path: Path,
    at_least: Cost,
}

impl<'a> Best<'a> {
    pub(super) fn new(path: Path, report: &'a (dyn Fn(Cost) + Sync)) -> Self {
        Self {
            state: Mutex::new(State { path, at_least: 0 }),
            report,
            settled: Cancel::default(),
        }
    }

    pub(super) fn path(&self) -> Path {
        self.lock().path.clone()
    }

    pub(super) fn cost(&self) -> Cost {
        self.lock().path.cost
    }

    /// Whether the measured count is proved fewest.
    pub(super) fn is_optimal(&self) -> bool {
        let state = self.lock();
        measured(state.at_least) >= measured(state.path.cost)
    }

    /// Keeps `path` if it is shorter than the best.
    pub(super) fn offer(&self, path: &Path) {
        let mut state = self.lock();
        if path.cost < state.path.cost {
            state.path = path.clone();
            (self.report)(path.cost);
            self.check_settled(&state);
        }
    }

    /// Records that no solution costs less than `at_least`.
    pub(super) fn raise_bound(&self, at_least: Cost) {
        let mut state = self.lock();
        state.at_least = state.at_least.max(at_least);
        self.check_settled(&state);
    }

    fn check_settled(&self, state: &State) {
        if state.at_least >= state.path.cost {
            self.settled.cancel();
        }
    }

    fn lock(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
