//! Starting jobs when there is room, in the order that `turns` gives.

mod attempt;
mod polish;
mod rounds;
mod search;
mod share;
#[cfg(test)]
mod tests;
mod turns;

use std::collections::HashMap;
use std::time::{Duration, Instant};

use sokoban_solver::Cancel;
use tokio::task::{Id, JoinSet};

use crate::app::App;
use crate::store::{Job, Result, Round, Task, Verdict};
pub(crate) use attempt::on_own_thread;
use rounds::Budget;
pub(crate) use rounds::Lane;
pub(crate) use share::ensure_room;
use turns::{Place, Turns};

/// How long to wait before trying a failing store again.
const POLL: Duration = Duration::from_secs(1);

/// An uploader with this many maps to decide has a backlog, such as an import leaves.
const BACKLOG: u32 = 10;

/// How many uploaders of a round are compared at once. If there are more, the next pick goes on
/// from the last of them.
const UPLOADERS_AT_ONCE: usize = 64;

type Search = fn(&Task, Budget, &Cancel) -> Verdict;

/// Runs jobs until shutdown, and then puts the unfinished ones back in the queue.
pub(crate) async fn run(app: App) {
    run_with(app, search::search).await;
}

async fn run_with(app: App, search: Search) {
    let mut dispatcher = Dispatcher {
        turns: Turns::new(app.config.workers.into()),
        app: app.clone(),
        search,
        attempts: JoinSet::new(),
        running: HashMap::new(),
        next_uploaders: HashMap::new(),
        has_spare_work: true,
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

struct Dispatcher {
    app: App,
    search: Search,
    attempts: JoinSet<()>,
    running: HashMap<Id, (Job, Cancel)>,
    turns: Turns,
    /// For each round, the key from which its uploaders are read next.
    next_uploaders: HashMap<Round, String>,
    /// Whether an older release may have left a score or an `unknown` that is worth another job.
    has_spare_work: bool,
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
                    let id = ended.map_or_else(|error| error.id(), |(id, ())| id);
                    if let Some((job, _)) = self.running.remove(&id) {
                        self.turns.end(job.id, Instant::now());
                    }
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
        for lane in Lane::ALL {
            while let Some((job, place)) = self.next_job(lane).await? {
                self.start(job, place).await?;
            }
        }
        if self.has_spare_work && self.running.is_empty() {
            let store = &self.app.store;
            self.has_spare_work = store.queue_outdated().await? || store.queue_given_up().await?;
        }
        Ok(())
    }

    async fn start(&mut self, job: Job, place: Place) -> Result<()> {
        // With too few cores, a backlog's short rounds would crowd out another's long one.
        let mut others = self.running.values();
        let gives_way = others.any(|(other, _)| other.uploader != job.uploader)
            && self.has_backlog(&job).await?;
        let priority = if gives_way {
            Lane::Slow
        } else {
            Lane::of(job.round)
        };
        let Some(task) = self.app.store.claim_job(&job).await? else {
            return Ok(());
        };
        self.turns.start(&job, place, Instant::now());
        let (app, search, cancel) = (self.app.clone(), self.search, Cancel::default());
        let attempt = attempt::attempt(app, search, job.clone(), task, priority, cancel.clone());
        self.running
            .insert(self.attempts.spawn(attempt).id(), (job, cancel));
        Ok(())
    }

    async fn next_job(&mut self, lane: Lane) -> Result<Option<(Job, Place)>> {
        let Some(place) = self.turns.free_place(lane) else {
            return Ok(None);
        };
        // Jobs that were running at a crash run one at a time, so that only its cause is given up.
        let with_suspects = self.running.values().all(|(job, _)| job.crashes == 0);
        let mut jobs = Vec::new();
        for &round in lane.rounds() {
            jobs.extend(self.next_of_each_uploader(with_suspects, round).await?);
        }
        for job in self.turns.order(jobs, place, Instant::now()) {
            if place == Place::Extra && self.has_backlog(&job).await? {
                continue;
            }
            let newest = match self.turns.takes_newest(&job) {
                true => self.app.store.newest_like(with_suspects, &job).await?,
                false => None,
            };
            return Ok(Some((newest.unwrap_or(job), place)));
        }
        Ok(None)
    }

    /// A job of this round from each uploader who has none waiting in an earlier one.
    async fn next_of_each_uploader(
        &mut self,
        with_suspects: bool,
        round: Round,
    ) -> Result<Vec<Job>> {
        let read = |first| (self.app.store).heads(with_suspects, round, first, UPLOADERS_AT_ONCE);
        let first = self.next_uploaders.remove(&round).unwrap_or_default();
        let mut heads = read(&first).await?;
        if let Some(last) = heads.get(UPLOADERS_AT_ONCE - 1) {
            self.next_uploaders.insert(round, last.job.uploader.clone());
        } else if !first.is_empty() {
            heads.extend(read("").await?);
        }
        let ready = heads.into_iter().filter(|head| !head.is_behind);
        Ok(ready.map(|head| head.job).collect())
    }

    async fn has_backlog(&self, job: &Job) -> Result<bool> {
        self.app.store.has_undecided(&job.uploader, BACKLOG).await
    }
}
