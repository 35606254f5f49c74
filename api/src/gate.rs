//! Bounds on the costly work that requests cause.

use std::sync::Arc;
use std::time::Duration;

use tokio::sync::{OwnedSemaphorePermit, Semaphore};
use tokio::task::{JoinError, spawn_blocking};

const MAX_WAIT: Duration = Duration::from_secs(20);

/// Lets a fixed number of callers work at once. The others wait in order, for up to `MAX_WAIT`.
pub(crate) struct Gate(Arc<Semaphore>);

pub(crate) enum GateError {
    Busy,
    Panicked(JoinError),
}

impl Gate {
    pub(crate) fn new(places: usize) -> Self {
        Self(Arc::new(Semaphore::new(places)))
    }

    pub(crate) async fn enter(&self) -> Result<OwnedSemaphorePermit, GateError> {
        let place = tokio::time::timeout(MAX_WAIT, self.0.clone().acquire_owned()).await;
        place.ok().and_then(Result::ok).ok_or(GateError::Busy)
    }

    /// Runs `work` off the async threads. It keeps its place even if the caller gives up.
    pub(crate) async fn run<T: Send + 'static>(
        &self,
        work: impl FnOnce() -> T + Send + 'static,
    ) -> Result<T, GateError> {
        let place = self.enter().await?;
        let done = spawn_blocking(move || {
            let _place = place;
            work()
        });
        done.await.map_err(GateError::Panicked)
    }
}
