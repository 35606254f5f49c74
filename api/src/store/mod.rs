//! The database. All SQL is in this module.
//!
//! One task writes, and commits together whatever has queued up meanwhile. Reads go to a read-only
//! pool and, with WAL, never wait for a write.

mod accounts;
mod bests;
mod browse;
mod cache;
mod claims;
mod collection_columns;
mod collection_lists;
mod collections;
mod difficulty;
mod duels;
mod erasure;
mod error;
#[cfg(test)]
pub(crate) mod fixtures;
mod help;
mod hiding;
mod imports;
mod intake;
mod jobs;
mod maps;
mod members;
mod new_maps;
pub(crate) mod operator;
#[cfg(test)]
mod plans;
mod ratings;
mod receipts;
mod records;
mod revisions;
mod rows;
mod slice;
mod standings;
mod user_export;
mod verdicts;
mod visibility;
mod waiting;
mod wal;
mod words;
mod writer;

use std::fs::{File, TryLockError};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::time::Duration;

use anyhow::Context;
use futures_util::future::BoxFuture;
use serde::Serialize;
use serde::de::DeserializeOwned;
use sqlx::migrate::MigrateError;
pub(crate) use sqlx::migrate::Migrator;
use sqlx::query::Query;
use sqlx::sqlite::{
    SqliteArguments, SqliteConnectOptions, SqliteJournalMode, SqlitePoolOptions, SqliteSynchronous,
};
use sqlx::{ConnectOptions, Sqlite, SqliteConnection, SqlitePool};
use tokio::sync::broadcast;

pub(crate) use accounts::{Account, Bearer, User};
pub(crate) use bests::{Offer, Solved, shortest};
pub(crate) use browse::Filter;
pub(crate) use collections::{CollectionChange, NewCollection, Scope};
pub(crate) use erasure::Erasure;
pub(crate) use error::{Error, Result};
pub(crate) use imports::{Held, ImportHash, Imprint};
use intake::Intake;
pub(crate) use jobs::{Job, Round, Task};
pub(crate) use maps::{MapChange, Refusal};
pub(crate) use new_maps::{Inserted, NewMap, Owner, Puzzle, findings, puzzle_hash};
pub(crate) use receipts::Receipt;
pub(crate) use revisions::Revised;
pub(crate) use slice::{Slice, Window};
pub(crate) use standings::Ranking;
pub(crate) use user_export::UserExport;
pub(crate) use verdicts::Verdict;
pub(crate) use words::Search;
use writer::{Listeners, Writer};

const READERS: u32 = 8;
const CONNECTION_WAIT: Duration = Duration::from_secs(10);

pub(crate) struct Store {
    writer: Arc<Writer>,
    intake: Intake,
    readers: SqlitePool,
    listeners: Arc<Listeners>,
    _lock: File,
}

impl Store {
    /// Creates the file if need be, and migrates it. It fails while another service has it open.
    pub(crate) async fn open(path: &Path, migrations: &Migrator) -> anyhow::Result<Self> {
        // It holds password hashes. SQLite gives the files beside it the same permissions.
        if !path.exists() {
            open_private(path)?;
        }
        wal::refuse_stale_log(path)?;
        let mut connection = file(path)?
            .journal_mode(SqliteJournalMode::Wal)
            .pragma("cache_size", "-16384")
            .pragma("journal_size_limit", "16777216")
            .connect()
            .await?;
        let lock = lock(path)?;
        match migrations.run(&mut connection).await {
            Err(MigrateError::VersionMissing(_)) => {
                anyhow::bail!("a newer release wrote it, so upgrade sokoban-server")
            }
            result => result?,
        }
        // Keeps savepoints' journals off the disk. It is set after the migrations, whose sorts may
        // be too large for memory.
        let in_memory = sqlx::query("PRAGMA temp_store = MEMORY");
        in_memory.execute(&mut connection).await?;
        // A connection to a local file does not go stale.
        let readers = SqlitePoolOptions::new()
            .max_connections(READERS)
            .acquire_timeout(CONNECTION_WAIT)
            .test_before_acquire(false)
            .idle_timeout(None)
            .max_lifetime(None)
            .connect_with(file(path)?.read_only(true))
            .await?;
        let listeners = Arc::new(Listeners::default());
        let writer =
            Arc::new(Writer::start(connection, wal::Log::of(path)?, listeners.clone()).await?);
        let store = Self {
            intake: Intake::start(writer.clone()),
            writer,
            readers,
            listeners,
            _lock: lock,
        };
        store.reindex_stale().await?;
        store.index_older_collections().await?;
        Ok(store)
    }

    /// The writer goes last, since only it can fold the write-ahead log into the file.
    pub(crate) async fn close(&self) {
        self.readers.close().await;
        self.writer.stop().await;
    }

    /// The id of each map that changes or goes, once that is committed.
    pub(crate) fn watch_maps(&self) -> broadcast::Receiver<i64> {
        self.listeners.maps.subscribe()
    }

    /// How many maps were queued or running at the last commit.
    pub(crate) fn unverified(&self) -> i64 {
        self.listeners.unverified.load(Ordering::Relaxed)
    }

    /// Returns once the jobs have changed since it last returned. Only one task may wait on it.
    pub(crate) async fn jobs_changed(&self) {
        self.listeners.jobs.notified().await;
    }

    /// Does all of `work` or none of it, and returns when that is on the disk. Once queued, it
    /// runs even if the caller gives up. Other writes wait meanwhile, so it must only run SQL.
    async fn write<T: Send + 'static>(
        &self,
        work: impl FnOnce(&mut SqliteConnection) -> BoxFuture<'_, sqlx::Result<T>> + Send + 'static,
    ) -> Result<T> {
        self.writer.write(work).await
    }

    /// Writes with one query, and counts the rows that it changed.
    async fn execute(&self, query: Query<'static, Sqlite, SqliteArguments>) -> Result<u64> {
        let done = self.write(move |db| Box::pin(query.execute(db))).await?;
        Ok(done.rows_affected())
    }
}

fn file(path: &Path) -> std::io::Result<SqliteConnectOptions> {
    // SQLite gives a meaning of its own to relative names such as `:memory:` and `file:x`.
    let options = SqliteConnectOptions::new().filename(std::path::absolute(path)?);
    // An acknowledged write must survive a power cut.
    let options = options.synchronous(SqliteSynchronous::Full);
    Ok(options.disable_statement_logging())
}

/// A file beside the database's real path, where SQLite keeps its own.
fn beside(database: &Path, suffix: &str) -> std::io::Result<PathBuf> {
    let mut path = database.canonicalize()?.into_os_string();
    path.push(suffix);
    Ok(path.into())
}

/// If the file is new, only its owner can read it.
fn open_private(path: &Path) -> std::io::Result<File> {
    let mut options = File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options.create(true).append(true).read(true).open(path)
}

/// A second service would take the first one's jobs for crashed ones, and leave its cache stale.
/// The lock is on a file of its own, since closing the database's would drop SQLite's locks.
fn lock(database: &Path) -> anyhow::Result<File> {
    let path = beside(database, ".lock")?;
    let file = open_private(&path).with_context(|| format!("cannot create {}", path.display()))?;
    match file.try_lock() {
        Ok(()) => Ok(file),
        Err(TryLockError::WouldBlock) => anyhow::bail!("another sokoban-server is using it"),
        Err(TryLockError::Error(error)) => Err(error).context("cannot lock it"),
    }
}

fn to_json(value: &impl Serialize) -> sqlx::Result<String> {
    serde_json::to_string(value).map_err(|error| sqlx::Error::Encode(error.into()))
}

fn from_json<T: DeserializeOwned>(text: &str) -> sqlx::Result<T> {
    serde_json::from_str(text).map_err(|error| sqlx::Error::Decode(error.into()))
}
