//! Deciding which job runs when.
//!
//! A job starts only if none of an earlier round waits. Within a round, uploaders take turns. On one
//! lap of turns each gets its map with the fewest boxes, and on the next its newest.

mod attempt;
mod polish;
mod rounds;
mod search;
#[cfg(test)]
mod tests;

use std::collections::HashMap;
use std::time::Duration;

use sokoban_solver::Cancel;
use tokio::task::{Id, JoinSet};

use crate::app::App;
use crate::store::{Job, Result, Round, Task, Verdict};
pub(crate) use attempt::on_own_thread;
use rounds::Budget;
pub(crate) use rounds::Lane;

/// How long to wait before trying a failing store again.
const POLL: Duration = Duration::from_secs(1);

type Search = fn(&Task, Budget, &Cancel) -> Verdict;

/// Runs jobs until shutdown, and then puts the unfinished ones back in the queue.
pub(crate) async fn run(app: App) {
    run_with(app, search::search).await;
}

async fn run_with(app: App, search: Search) {
    let mut dispatcher = Dispatcher {
        app: app.clone(),
        search,
        attempts: JoinSet::new(),
        running: HashMap::new(),
        last_turns: HashMap::new(),
        has_outdated: true,
    };
    app.shutdown.run_until_cancelled(dispatcher.run()).await;
    dispatcher.attempts.shutdown().await;
    for (_, cancel) in dispatcher.running.values() {
        cancel.cancel();
    }
    if let Err(error) = app.store.release_jobs(false).await {
        tracing::warn!(%error, "cannot put running jobs back");
    }
}

struct Turn {
    uploader: String,
    /// Whether this lap of turns takes each uploader's newest job, rather than its smallest.
    takes_newest: bool,
}

struct Dispatcher {
    app: App,
    search: Search,
    attempts: JoinSet<()>,
    running: HashMap<Id, (Job, Cancel)>,
    last_turns: HashMap<Round, Turn>,
    /// Whether some maps may still have a score from an older formula.
    has_outdated: bool,
}

impl Dispatcher {
    async fn run(&mut self) {
        loop {
            if let Err(error) = self.dispatch().await {
                tracing::error!(%error, "cannot start a job");
                tokio::time::sleep(POLL).await;
                continue;
            }
            self.app.metrics.running_jobs.set(self.running.len() as i64);
            tokio::select! {
                () = self.app.store.jobs_changed() => {}
                Some(ended) = self.attempts.join_next_with_id() => {
                    self.running.remove(&ended.map_or_else(|error| error.id(), |(id, ())| id));
                }
            }
        }
    }

    async fn dispatch(&mut self) -> Result<()> {
        if !self.running.is_empty() {
            let wanted = self.app.store.running_jobs().await?;
            let gone = self
                .running
                .values()
                .filter(|(job, _)| !wanted.contains(&job.id));
            gone.for_each(|(_, cancel)| cancel.cancel());
        }
        while let Some((job, turn)) = self.next_job().await? {
            let Some(task) = self.app.store.claim_job(&job).await? else {
                continue;
            };
            self.last_turns.insert(job.round, turn);
            let (app, cancel) = (self.app.clone(), Cancel::default());
            let attempt = attempt::attempt(app, self.search, job.clone(), task, cancel.clone());
            self.running
                .insert(self.attempts.spawn(attempt).id(), (job, cancel));
        }
        if self.has_outdated && self.running.is_empty() {
            self.has_outdated = self.app.store.queue_outdated().await?;
        }
        Ok(())
    }

    async fn next_job(&self) -> Result<Option<(Job, Turn)>> {
        // Jobs that were running at a crash run one at a time, so that only its cause is given up.
        let with_suspects = self.running.values().all(|(job, _)| job.crashes == 0);
        let store = &self.app.store;
        let first = store.first_job(with_suspects).await?;
        let Some(first) = first.filter(|job| self.has_room(Lane::of(job.round))) else {
            return Ok(None);
        };
        let (mut job, takes_newest) = match self.last_turns.get(&first.round) {
            Some(last) => {
                let next = store.next_turn(with_suspects, first.round, &last.uploader);
                match next.await? {
                    Some(next) => (next, last.takes_newest),
                    None => (first, !last.takes_newest),
                }
            }
            None => (first, false),
        };
        if takes_newest {
            job = store.newest_like(with_suspects, &job).await?.unwrap_or(job);
        }
        let turn = Turn {
            uploader: job.uploader.clone(),
            takes_newest,
        };
        Ok(Some((job, turn)))
    }

    fn has_room(&self, lane: Lane) -> bool {
        let in_lane = self
            .running
            .values()
            .filter(|(job, _)| Lane::of(job.round) == lane);
        in_lane.count() < self.app.config.workers.into()
    }
}
