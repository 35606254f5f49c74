//! One round of one job, from its thread to its stored outcome.

use std::sync::Arc;
use std::thread;
use std::time::Instant;

use sokoban_program::lower_priority;
use sokoban_solver::Cancel;
use sokoban_wire::Status;
use tokio::sync::oneshot;

use super::rounds::{Budget, Lane};
use super::{POLL, Search};
use crate::app::App;
use crate::store::{Job, Task, Verdict};

/// The search runs at the priority of the lane given as `priority`.
pub(super) async fn attempt(
    app: App,
    search: Search,
    job: Job,
    task: Task,
    priority: Lane,
    cancel: Cancel,
) {
    let start = Instant::now();
    let (budget, was_rated) = (Budget::of(job.round, &task, &app.config), task.rated);
    let signal = cancel.clone();
    let found = on_own_thread(priority, move || search(&task, budget, &signal)).await;
    if cancel.is_cancelled() {
        return app.metrics.count_job("cancelled", start.elapsed());
    }
    let failed = found.is_none();
    let (verdict, next) = match found {
        Some(verdict) => budget.conclude(job.round, was_rated, verdict),
        None => (
            Some(Verdict::Unknown("the solver failed on this map".to_owned())),
            None,
        ),
    };
    let outcome = match verdict.as_ref().map(Verdict::status) {
        _ if failed => "failed",
        Some(Status::Solvable) => "solvable",
        Some(Status::Unsolvable) => "unsolvable",
        Some(_) => "unknown",
        None => "undecided",
    };
    let took = start.elapsed();
    app.metrics.count_job(outcome, took);
    tracing::info!(map = job.map_id, round = ?job.round, outcome, ?took, "job");

    // A verdict may have taken minutes, so a failed write, as on a full disk, is tried again.
    let verdict = verdict.map(Arc::new);
    while let Err(error) = app.store.finish_job(&job, verdict.clone(), next).await {
        tracing::error!(map = job.map_id, %error, "cannot store a verdict");
        tokio::time::sleep(POLL).await;
    }
}

/// Runs a search on a thread of its own. Gives nothing if it panics.
pub(crate) async fn on_own_thread<T: Send + 'static>(
    lane: Lane,
    search: impl FnOnce() -> T + Send + 'static,
) -> Option<T> {
    let (send, verdict) = oneshot::channel();
    let spawned = thread::Builder::new()
        .name("job".to_owned())
        .spawn(move || {
            lower_priority(lane.niceness());
            let _ = send.send(search());
        });
    if let Err(error) = spawned {
        tracing::error!(%error, "cannot start a job's thread");
    }
    verdict.await.ok()
}
