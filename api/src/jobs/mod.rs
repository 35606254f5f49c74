//! The workers that take jobs from the queue.

mod verify;

use std::time::{Duration, Instant};

use sokoban_solver::Cancel;
use tokio::time::sleep;

use crate::app::App;
use crate::store::{Job, Verdict};

/// How long a worker waits, unless it is woken, before it tries the store again.
const POLL: Duration = Duration::from_secs(5);

/// Runs jobs, one at a time and each for up to `budget`, until shutdown. A job that is cut short
/// stays claimed, and the next start puts it back in the queue.
pub(crate) async fn work(app: App, budget: Duration) {
    let jobs = async {
        loop {
            // Made before the query, so that a job queued in between still wakes this worker.
            let woken = app.job_queued.notified();
            match app.store.claim_job().await {
                Ok(Some(job)) => {
                    run(&app, &job, budget).await;
                    continue;
                }
                Ok(None) => {}
                Err(error) => tracing::error!(%error, "cannot claim a job"),
            }
            let _ = tokio::time::timeout(POLL, woken).await;
        }
    };
    app.shutdown.run_until_cancelled(jobs).await;
}

async fn run(app: &App, job: &Job, budget: Duration) {
    let start = Instant::now();
    let grid = job.grid.clone();
    let verdict = isolated(move |cancel| verify::verify(&grid, budget, cancel)).await;
    // A verdict may have taken minutes, so it waits out a full disk.
    while let Err(error) = app.store.finish_job(job, &verdict).await {
        tracing::error!(map = job.map_id, %error, "cannot store a verdict");
        sleep(POLL).await;
    }
    // This fails only when nobody is waiting.
    let _ = app.verdicts.send(job.map_id);
    let (status, took) = (verdict.status(), start.elapsed());
    tracing::info!(map = job.map_id, ?status, ?took, "verified");
}

/// Runs a search off the async threads. A panic in it is one `unknown` verdict, and dropping the
/// future cancels it.
async fn isolated(search: impl FnOnce(&Cancel) -> Verdict + Send + 'static) -> Verdict {
    let guard = CancelOnDrop(Cancel::default());
    let cancel = guard.0.clone();
    let finished = tokio::task::spawn_blocking(move || search(&cancel)).await;
    finished.unwrap_or_else(|error| {
        tracing::error!(%error, "a job failed");
        Verdict::Unknown("the solver failed on this map".to_owned())
    })
}

struct CancelOnDrop(Cancel);

impl Drop for CancelOnDrop {
    fn drop(&mut self) {
        self.0.cancel();
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::Status;

    #[tokio::test]
    async fn a_panic_becomes_an_unknown_verdict() {
        let verdict = isolated(|_| panic!("a fault in the search")).await;
        assert_eq!(verdict.status(), Status::Unknown);
    }
}
