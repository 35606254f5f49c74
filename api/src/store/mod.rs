//! The database. All SQL is in this module.
//!
//! One connection writes, so writers queue here rather than in SQLite's busy handler. Reads go to
//! a read-only pool and, with WAL, never wait for a write.

mod browse;
mod jobs;
mod maps;
mod verdicts;

use std::path::Path;
use std::time::Duration;

use sqlx::migrate::{MigrateError, Migrator};
use sqlx::sqlite::{SqliteConnectOptions, SqliteJournalMode, SqlitePoolOptions, SqliteSynchronous};
use sqlx::{Sqlite, SqlitePool, Transaction};

pub(crate) use browse::Filter;
pub(crate) use jobs::Job;
pub(crate) use maps::{Inserted, NewMap};
pub(crate) use verdicts::{Solved, Verdict};

const READERS: u32 = 8;
const CONNECTION_WAIT: Duration = Duration::from_secs(10);

pub(crate) struct Store {
    writer: SqlitePool,
    readers: SqlitePool,
}

impl Store {
    /// Creates the file if need be, and migrates it.
    pub(crate) async fn open(path: &Path, migrations: &Migrator) -> anyhow::Result<Self> {
        // SQLite gives a meaning of its own to relative names such as `:memory:` and `file:x`.
        let file = SqliteConnectOptions::new().filename(std::path::absolute(path)?);
        let writing = file
            .clone()
            .create_if_missing(true)
            .journal_mode(SqliteJournalMode::Wal)
            // An acknowledged write must survive a power cut.
            .synchronous(SqliteSynchronous::Full);
        let writer = pool(1).connect_with(writing).await?;
        match migrations.run(&writer).await {
            Err(MigrateError::VersionMissing(_)) => {
                anyhow::bail!("a newer release wrote it, so upgrade sokoban-server")
            }
            result => result?,
        }
        let readers = pool(READERS).connect_with(file.read_only(true)).await?;
        Ok(Self { writer, readers })
    }

    /// The writer goes last, since only it can fold the write-ahead log into the file.
    pub(crate) async fn close(&self) {
        self.readers.close().await;
        self.writer.close().await;
    }

    /// A deferred transaction would fail, without waiting, if another process wrote meanwhile.
    async fn begin(&self) -> sqlx::Result<Transaction<'static, Sqlite>> {
        self.writer.begin_with("BEGIN IMMEDIATE").await
    }
}

fn pool(connections: u32) -> SqlitePoolOptions {
    // A connection to a local file does not go stale.
    SqlitePoolOptions::new()
        .max_connections(connections)
        .acquire_timeout(CONNECTION_WAIT)
        .test_before_acquire(false)
        .idle_timeout(None)
        .max_lifetime(None)
}

/// Names the cause of a failure that may pass by itself, unlike a fault in the service.
pub(crate) fn passing_cause(error: &sqlx::Error) -> Option<&'static str> {
    const SQLITE_BUSY: u32 = 5;
    const SQLITE_FULL: u32 = 13;
    match error {
        sqlx::Error::PoolTimedOut => Some("the service is overloaded"),
        sqlx::Error::PoolClosed => Some("the service is stopping"),
        // The low byte of an extended result code is the primary one.
        sqlx::Error::Database(error) => match error.code()?.parse::<u32>().ok()? & 0xFF {
            SQLITE_BUSY => Some("the database is locked"),
            SQLITE_FULL => Some("the service's disk is full"),
            _ => None,
        },
        _ => None,
    }
}
