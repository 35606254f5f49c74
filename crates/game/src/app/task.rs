//! Work that must not freeze the screen.

use std::sync::mpsc::{self, Receiver, TryRecvError};
use std::thread;

use anyhow::anyhow;
use sokoban_solver::Cancel;

/// At most one job on another thread. Dropping or replacing it cancels the job.
pub(crate) struct Task<T> {
    result: Option<Receiver<anyhow::Result<T>>>,
    cancel: Cancel,
}

impl<T: Send + 'static> Task<T> {
    pub(crate) fn idle() -> Self {
        Self {
            result: None,
            cancel: Cancel::default(),
        }
    }

    pub(crate) fn spawn(work: impl FnOnce(&Cancel) -> anyhow::Result<T> + Send + 'static) -> Self {
        let (sender, result) = mpsc::channel();
        let cancel = Cancel::default();
        let signal = cancel.clone();
        // A thread that cannot start drops the sender, which `take` reports.
        let _ = thread::Builder::new().spawn(move || drop(sender.send(work(&signal))));
        let result = Some(result);
        Self { result, cancel }
    }

    pub(crate) fn is_running(&self) -> bool {
        self.result.is_some()
    }

    /// The result, once, when it is ready.
    pub(crate) fn take(&mut self) -> Option<anyhow::Result<T>> {
        let result = match self.result.as_ref()?.try_recv() {
            Ok(result) => result,
            Err(TryRecvError::Empty) => return None,
            Err(TryRecvError::Disconnected) => Err(anyhow!("a background task stopped early")),
        };
        self.result = None;
        Some(result)
    }
}

impl<T> Drop for Task<T> {
    fn drop(&mut self) {
        self.cancel.cancel();
    }
}
