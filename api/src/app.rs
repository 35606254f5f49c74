//! The state that requests and workers share.

use std::sync::Arc;

use tokio::sync::{Notify, broadcast};
use tokio_util::sync::CancellationToken;

use crate::store::Store;

/// A listener that falls further behind than this reads the store again.
const VERDICT_BACKLOG: usize = 1024;

pub(crate) type App = Arc<Shared>;

pub(crate) struct Shared {
    pub(crate) store: Store,
    /// Wakes idle workers.
    pub(crate) job_queued: Notify,
    /// The id of each map whose verdict has just been stored.
    pub(crate) verdicts: broadcast::Sender<i64>,
    pub(crate) shutdown: CancellationToken,
}

impl Shared {
    pub(crate) fn new(store: Store) -> App {
        Arc::new(Self {
            store,
            job_queued: Notify::new(),
            verdicts: broadcast::Sender::new(VERDICT_BACKLOG),
            shutdown: CancellationToken::new(),
        })
    }
}
