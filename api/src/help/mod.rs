//! Short searches for a person who waits: a verdict on a map being drawn, and hints during play.
//!
//! They have a gate of their own and a low priority, so reads and jobs never queue behind them.

mod hints;
mod verdicts;

use std::sync::Arc;
use std::time::Duration;

use quick_cache::Weighter;
use sha2::{Digest, Sha256};
use sokoban_solver::{Cancel, Options};

use crate::app::App;
use crate::gate::Gate;
use crate::jobs::{Lane, on_own_thread};
use crate::problem::Problem;
pub(crate) use hints::hint;
pub(crate) use verdicts::add_verdict;

const SEARCH_MEMORY: usize = 64 << 20;

/// Searches are limited by work. This ends the wait on a machine that is too busy to do it.
const LONGEST_WAIT: Duration = Duration::from_secs(10);

/// Of each cache.
const CACHE_BYTES: u64 = 8 << 20;
const EXPECTED_ENTRIES: usize = 512;

pub(crate) struct Help {
    gate: Gate,
    verdicts: Cache<verdicts::Assessment>,
    plans: Cache<sokoban_hints::Plans>,
    /// The hints that are on no plan: for lost and undecided positions.
    hints: Cache<sokoban_wire::Hint>,
}

impl Help {
    pub(crate) fn new(cores: usize) -> Self {
        Self {
            gate: Gate::new(cores.div_ceil(2)),
            verdicts: Cache::new(),
            plans: Cache::new(),
            hints: Cache::new(),
        }
    }
}

/// Runs `work`, and gives nothing if the client leaves or the wait is too long. The work is then
/// cancelled, and keeps its place in the gate until it has stopped.
async fn search<T: Send + 'static>(
    app: &App,
    client_left: impl Future<Output = ()>,
    work: impl FnOnce(&Cancel) -> T + Send + 'static,
) -> Result<Option<T>, Problem> {
    let mut running = Running {
        app,
        cancel: Cancel::default(),
        outcome: "cancelled",
    };
    let cancel = running.cancel.clone();
    let run = async {
        let place = app.help.gate.enter().await?;
        let found = on_own_thread(Lane::Slow, move || {
            let _place = place;
            work(&cancel)
        });
        let failure = || Problem::internal("a search for a hint or a verdict failed");
        found.await.ok_or_else(failure)
    };
    tokio::select! {
        found = run => {
            running.outcome = "finished";
            found.map(Some)
        }
        () = client_left => Ok(None),
        () = tokio::time::sleep(LONGEST_WAIT) => {
            running.outcome = "late";
            Ok(None)
        }
        () = app.shutdown.cancelled() => Ok(None),
    }
}

/// Stops and counts a search, however its request ends.
struct Running<'a> {
    app: &'a App,
    cancel: Cancel,
    outcome: &'static str,
}

impl Drop for Running<'_> {
    fn drop(&mut self) {
        self.cancel.cancel();
        self.app.metrics.count_search(self.outcome);
    }
}

fn options(work: u64, cancel: &Cancel) -> Options {
    let options = Options::default().memory_limit(SEARCH_MEMORY);
    options.work_limit(work).cancel_on(cancel)
}

/// The SHA-256 of a question, which may be too long to keep.
type Key = [u8; 32];

fn key(question: impl std::fmt::Debug) -> Key {
    Sha256::digest(format!("{question:?}")).into()
}

/// Recent answers, each with the bytes that it holds on the heap.
struct Cache<T>(quick_cache::sync::Cache<Key, (Arc<T>, usize), Bytes>);

#[derive(Clone)]
struct Bytes;

impl<T> Weighter<Key, (Arc<T>, usize)> for Bytes {
    fn weight(&self, _: &Key, (_, heap): &(Arc<T>, usize)) -> u64 {
        // The cache's own tables take about this much for an entry.
        (128 + size_of::<T>() + heap) as u64
    }
}

impl<T> Cache<T> {
    fn new() -> Self {
        let entries = quick_cache::sync::Cache::with_weighter(EXPECTED_ENTRIES, CACHE_BYTES, Bytes);
        Self(entries)
    }

    fn get(&self, key: &Key) -> Option<Arc<T>> {
        self.0.get(key).map(|(answer, _)| answer)
    }

    fn keep(&self, key: Key, answer: T, heap: usize) -> Arc<T> {
        let answer = Arc::new(answer);
        self.0.insert(key, (answer.clone(), heap));
        answer
    }
}
