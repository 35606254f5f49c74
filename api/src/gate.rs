//! Bounds on the costly work that requests cause, shared fairly between clients.

use std::collections::HashMap;
use std::net::IpAddr;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use tokio::sync::{OwnedSemaphorePermit, Semaphore};
use tokio::task::{JoinError, spawn_blocking};

const MAX_WAIT: Duration = Duration::from_secs(20);

tokio::task_local! {
    static CLIENT: Option<IpAddr>;
}

/// Counts what `work` does in any gate as this client's. All work outside such a call counts as
/// one more client's.
pub(crate) fn for_client<F: Future>(
    client: Option<IpAddr>,
    work: F,
) -> impl Future<Output = F::Output> {
    CLIENT.scope(client, work)
}

/// The client for whom the current task works.
pub(crate) fn client() -> Option<IpAddr> {
    CLIENT.try_get().ok().flatten()
}

/// Lets a fixed number of callers work at once. The others wait for up to `MAX_WAIT`.
///
/// Only a share of each client's callers may be inside or in the common queue. The rest wait in
/// that client's own queue, where they hold up nobody else.
pub(crate) struct Gate {
    places: Arc<Semaphore>,
    share: usize,
    queues: Arc<Queues>,
}

pub(crate) enum GateError {
    Busy,
    Panicked(JoinError),
}

/// A place in a gate, given back on drop.
pub(crate) struct Place {
    _place: OwnedSemaphorePermit,
    _share: OwnedSemaphorePermit,
    _visit: Visit,
}

/// For each client, its share and how many of its callers are waiting or inside.
type ByClient = HashMap<Option<IpAddr>, (Arc<Semaphore>, usize)>;

#[derive(Default)]
struct Queues(Mutex<ByClient>);

impl Queues {
    fn lock(&self) -> MutexGuard<'_, ByClient> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Keeps a client's queue for as long as one of its callers is waiting or inside.
struct Visit {
    queues: Arc<Queues>,
    client: Option<IpAddr>,
}

impl Drop for Visit {
    fn drop(&mut self) {
        let mut queues = self.queues.lock();
        match queues.get_mut(&self.client) {
            Some((_, callers @ 2..)) => *callers -= 1,
            _ => drop(queues.remove(&self.client)),
        }
    }
}

impl Gate {
    pub(crate) fn new(places: usize) -> Self {
        Self {
            places: Arc::new(Semaphore::new(places)),
            // A place is kept for others, unless that would halve the pace of a class behind one
            // address.
            share: if places > 2 { places - 1 } else { places },
            queues: Arc::default(),
        }
    }

    pub(crate) async fn enter(&self) -> Result<Place, GateError> {
        let (visit, share) = self.visit();
        let place = async {
            Some(Place {
                _share: share.acquire_owned().await.ok()?,
                _place: self.places.clone().acquire_owned().await.ok()?,
                _visit: visit,
            })
        };
        let place = tokio::time::timeout(MAX_WAIT, place).await;
        place.ok().flatten().ok_or(GateError::Busy)
    }

    fn visit(&self) -> (Visit, Arc<Semaphore>) {
        let (client, mut queues) = (client(), self.queues.lock());
        let new = || (Arc::new(Semaphore::new(self.share)), 0);
        let (share, callers) = queues.entry(client).or_insert_with(new);
        *callers += 1;
        let queues = self.queues.clone();
        (Visit { queues, client }, share.clone())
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

#[cfg(test)]
mod tests {
    use futures_util::future::join_all;

    use super::*;

    /// The order in which callers get in, when they arrive in the order of `clients`.
    async fn order(places: usize, clients: &[u8]) -> Vec<u8> {
        let (gate, order) = (&Gate::new(places), &Mutex::new(Vec::new()));
        let callers = clients.iter().map(|&client| {
            for_client(Some([192, 0, 2, client].into()), async move {
                let _place = gate.enter().await.ok().unwrap();
                order.lock().unwrap().push(client);
                tokio::task::yield_now().await;
            })
        });
        join_all(callers).await;
        assert!(gate.queues.lock().is_empty());
        order.lock().unwrap().clone()
    }

    #[tokio::test]
    async fn a_client_does_not_wait_behind_the_queue_of_another() {
        assert_eq!(order(1, &[1, 1, 1, 1, 2, 2]).await, [1, 2, 1, 2, 1, 1]);
        assert_eq!(order(4, &[1, 1, 1, 1, 1, 2]).await, [1, 1, 1, 2, 1, 1]);
    }
}
