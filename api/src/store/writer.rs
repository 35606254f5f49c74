//! The one task that writes. Writes that arrive during a commit share the next one, and so share
//! its wait for the disk; a savepoint keeps each from harming the others.

use std::panic::AssertUnwindSafe;
use std::sync::atomic::{AtomicI64, Ordering};
use std::sync::{Arc, mpsc as std_mpsc};
use std::time::{Duration, Instant};

use futures_util::FutureExt;
use futures_util::future::BoxFuture;
use sqlx::sqlite::UpdateHookResult;
use sqlx::{Connection, SqliteConnection};
use tokio::sync::mpsc::error::TrySendError;
use tokio::sync::{Notify, broadcast, mpsc, oneshot};
use tokio::time::timeout;
use tokio_util::sync::CancellationToken;
use tokio_util::task::TaskTracker;

use super::Result;
use super::cache::{self, Cache};
use super::wal::Log;

pub(super) const MAX_WAITING: usize = 4096;
const MAX_GROUP: usize = 64;

/// How soon an idle service stops serving from its cache what an operator's command has deleted.
const LOOK_OUTSIDE: Duration = Duration::from_secs(1);

/// A write waits five seconds for another program's lock. Those that queued up behind it have
/// waited too, so for this long after such a failure a write does not wait at all.
const STILL_LOCKED: Duration = Duration::from_millis(500);

/// A listener that falls further behind than this reads the store again.
const CHANGE_BACKLOG: usize = 1024;

const FEED_SEARCH_AND_COMMIT: &str = "
    RELEASE work;
    INSERT INTO search (search, rowid, words)
    SELECT command, map_id, words FROM search_backlog ORDER BY id;
    DELETE FROM search_backlog WHERE id > 0;
    SELECT unverified FROM counts;
    COMMIT";

type Work = Box<dyn FnOnce(&mut SqliteConnection) -> BoxFuture<'_, sqlx::Result<()>> + Send>;
type Write = (Work, oneshot::Sender<Result<()>>);

/// Those who are told of committed changes. SQLite's update hook reports each changed row, so a
/// write needs no code of its own for this.
pub(super) struct Listeners {
    pub(super) cache: Cache,
    pub(super) maps: broadcast::Sender<i64>,
    pub(super) jobs: Notify,
    pub(super) unverified: AtomicI64,
}

enum Change {
    Map(i64),
    Job,
}

impl Default for Listeners {
    fn default() -> Self {
        Self {
            cache: cache::new(),
            maps: broadcast::Sender::new(CHANGE_BACKLOG),
            jobs: Notify::new(),
            unverified: AtomicI64::default(),
        }
    }
}

impl Listeners {
    fn tell(&self, change: Change) {
        match change {
            Change::Map(id) => {
                self.cache.remove(&id);
                // This fails only when nobody listens.
                let _ = self.maps.send(id);
            }
            Change::Job => self.jobs.notify_one(),
        }
    }
}

pub(super) struct Writer {
    queue: mpsc::Sender<Write>,
    stop: CancellationToken,
    task: TaskTracker,
}

impl Writer {
    pub(super) async fn start(
        mut db: SqliteConnection,
        mut log: Log,
        listeners: Arc<Listeners>,
    ) -> sqlx::Result<Self> {
        let (report, changes) = std_mpsc::channel();
        let hook = move |row: UpdateHookResult<'_>| {
            let _ = match row.table {
                "maps" | "map_texts" => report.send(Change::Map(row.rowid)),
                "jobs" => report.send(Change::Job),
                _ => Ok(()),
            };
        };
        db.lock_handle().await?.set_update_hook(hook);
        let unverified = sqlx::query_scalar("SELECT unverified FROM counts").fetch_one(&mut db);
        listeners
            .unverified
            .store(unverified.await?, Ordering::Relaxed);

        let (queue, mut waiting) = mpsc::channel::<Write>(MAX_WAITING);
        let (stop, task) = (CancellationToken::new(), TaskTracker::new());
        let stopped = stop.clone();
        task.spawn(async move {
            let mut group = Vec::new();
            let mut last_locked: Option<Instant> = None;
            let mut version = outside_version(&mut db).await;
            while let Some(Ok(1..) | Err(_)) = stopped
                .run_until_cancelled(timeout(
                    LOOK_OUTSIDE,
                    waiting.recv_many(&mut group, MAX_GROUP),
                ))
                .await
            {
                let known = std::mem::replace(&mut version, outside_version(&mut db).await);
                if known != version {
                    listeners.cache.clear();
                } else if group.is_empty() {
                    continue;
                }
                let (works, replies): (Vec<_>, Vec<_>) = group.drain(..).unzip();
                let waits = last_locked.is_none_or(|at| at.elapsed() > STILL_LOCKED);
                let outcomes = commit(&mut db, works, waits, &listeners).await;
                let is_locked = matches!(&outcomes[..], [Err(error), ..] if error.is_locked());
                last_locked = is_locked.then(Instant::now);
                // Before the replies, so that a client reads what it has just written.
                changes.try_iter().for_each(|change| listeners.tell(change));
                for (reply, outcome) in replies.into_iter().zip(outcomes) {
                    let _ = reply.send(outcome);
                }
                log.trim(&mut db).await;
            }
            if let Err(error) = db.close().await {
                tracing::warn!(%error, "cannot close the database");
            }
        });
        task.close();
        Ok(Self { queue, stop, task })
    }

    pub(super) async fn write<T: Send + 'static>(
        &self,
        work: impl FnOnce(&mut SqliteConnection) -> BoxFuture<'_, sqlx::Result<T>> + Send + 'static,
    ) -> Result<T> {
        let (give, value) = oneshot::channel();
        let (reply, committed) = oneshot::channel();
        let work: Work = Box::new(move |db| {
            Box::pin(async move {
                let _ = give.send(work(db).await?);
                Ok(())
            })
        });
        self.queue.try_send((work, reply)).map_err(refusal)?;
        committed.await.map_err(|_| sqlx::Error::PoolClosed)??;
        Ok(value.await.map_err(|_| sqlx::Error::PoolClosed)?)
    }

    pub(super) async fn stop(&self) {
        self.stop.cancel();
        self.task.wait().await;
    }
}

/// Changes when another process, such as an operator's command, has written to the database.
async fn outside_version(db: &mut SqliteConnection) -> Option<i64> {
    let query = sqlx::query_scalar("PRAGMA data_version");
    query.fetch_one(db).await.ok()
}

/// Why a queue of writes takes no more.
pub(super) fn refusal<T>(error: TrySendError<T>) -> sqlx::Error {
    match error {
        TrySendError::Full(_) => sqlx::Error::PoolTimedOut,
        TrySendError::Closed(_) => sqlx::Error::PoolClosed,
    }
}

/// Gives the outcome of each work, in order. Unless it `waits`, it fails at once on a lock.
async fn commit(
    db: &mut SqliteConnection,
    works: Vec<Work>,
    waits: bool,
    listeners: &Listeners,
) -> Vec<Result<()>> {
    let count = works.len();
    let outcomes = async {
        begin(db, waits).await?;
        try_commit(db, works, listeners).await
    };
    match outcomes.await {
        Ok(outcomes) => outcomes,
        Err(error) => {
            // This fails if SQLite has rolled back by itself.
            let _ = run(db, "ROLLBACK").await;
            vec![Err(error.into()); count]
        }
    }
}

// Plain statements, since sqlx's count of open transactions goes wrong when SQLite rolls back by
// itself, as it may on a full disk.
async fn begin(db: &mut SqliteConnection, waits: bool) -> sqlx::Result<()> {
    // A deferred transaction would fail, without waiting, if another process wrote meanwhile.
    const BEGIN: &str = "BEGIN IMMEDIATE; SAVEPOINT work";
    if waits {
        return run(db, BEGIN).await;
    }
    // SQLite applies this pragma when it is prepared, so it must not come from the cache.
    let set_timeout = sqlx::raw_sql;
    set_timeout("PRAGMA busy_timeout = 0")
        .execute(&mut *db)
        .await?;
    let begun = run(db, BEGIN).await;
    set_timeout("PRAGMA busy_timeout = 5000")
        .execute(db)
        .await?;
    begun
}

async fn try_commit(
    db: &mut SqliteConnection,
    works: Vec<Work>,
    listeners: &Listeners,
) -> sqlx::Result<Vec<Result<()>>> {
    let mut outcomes = Vec::new();
    for work in works {
        if !outcomes.is_empty() {
            run(db, "RELEASE work; SAVEPOINT work").await?;
        }
        let outcome = AssertUnwindSafe(work(db)).catch_unwind().await;
        match outcome.unwrap_or(Err(sqlx::Error::WorkerCrashed)) {
            Ok(()) => outcomes.push(Ok(())),
            Err(error) if run(db, "ROLLBACK TO work").await.is_err() => return Err(error),
            Err(error) => outcomes.push(Err(error.into())),
        }
    }
    // `fetch_one` would stop before the commit.
    for unverified in sqlx::query_scalar(FEED_SEARCH_AND_COMMIT)
        .fetch_all(db)
        .await?
    {
        listeners.unverified.store(unverified, Ordering::Relaxed);
    }
    Ok(outcomes)
}

async fn run(db: &mut SqliteConnection, sql: &'static str) -> sqlx::Result<()> {
    sqlx::query(sql).execute(db).await.map(drop)
}

#[cfg(test)]
mod tests {
    use crate::store::fixtures::new_store;

    #[tokio::test]
    async fn a_write_that_fails_or_panics_leaves_its_group_whole() {
        let (store, _folder) = new_store().await;
        // On this one thread, all four are queued before the writer runs.
        let writes = ["first", "fails", "panics", "last"].map(|name| {
            store.write(move |db| {
                Box::pin(async move {
                    let insert =
                        sqlx::query("INSERT INTO users (name, password_hash) VALUES (?, '')");
                    insert.bind(name).execute(db).await?;
                    match name {
                        "fails" => Err(sqlx::Error::RowNotFound),
                        "panics" => panic!("a fault in a write"),
                        _ => Ok(()),
                    }
                })
            })
        });
        let outcomes = futures_util::future::join_all(writes).await;
        let kept: Vec<_> = outcomes.iter().map(Result::is_ok).collect();
        assert_eq!(kept, [true, false, false, true]);
        let names = sqlx::query_scalar("SELECT name FROM users ORDER BY id");
        let names: Vec<String> = names.fetch_all(&store.readers).await.unwrap();
        assert_eq!(names, ["first", "last"]);
    }
}
