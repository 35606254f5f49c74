//! Work that must not freeze the screen, and how the event loop learns that it has a result.

use std::sync::mpsc::{self, Receiver, TryRecvError};
use std::sync::{Mutex, PoisonError};
use std::thread;

use anyhow::anyhow;
use sokoban_console::Messenger;
use sokoban_solver::Cancel;

/// The message on the event channel that a result is ready. The result waits in its [`Task`], so
/// that it is not lost with the channel while the editor has the terminal.
pub(crate) struct Ready;

/// A process has one terminal session at a time, so one messenger serves every task.
static MESSENGER: Mutex<Option<Messenger<Ready>>> = Mutex::new(None);

pub(crate) fn announce_to(messenger: Messenger<Ready>) {
    *MESSENGER.lock().unwrap_or_else(PoisonError::into_inner) = Some(messenger);
}

/// Sends [`Ready`] to the open session, if there is one.
pub(crate) fn announce() {
    let messenger = MESSENGER.lock().ok().and_then(|current| current.clone());
    messenger.map(|messenger| messenger.send(Ready));
}

/// Announces a task's end even if it panics, or its thread cannot start.
struct AnnounceOnDrop;

impl Drop for AnnounceOnDrop {
    fn drop(&mut self) {
        announce();
    }
}

/// At most one job on another thread. Dropping or replacing it asks the job to stop.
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
        let (signal, announcer) = (cancel.clone(), AnnounceOnDrop);
        let _ = thread::Builder::new().spawn(move || {
            // In this order, so that the sender is gone before the announcement.
            let (_announcer, sender) = (announcer, sender);
            let _ = sender.send(work(&signal));
        });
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
