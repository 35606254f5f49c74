//! The write-ahead log: keeping it short, and refusing another database's.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use sqlx::SqliteConnection;

use super::beside;

const MAX_BYTES: u64 = 32 << 20;

/// Writes wait while this runs, so it gives up after a second on a long reader, such as a backup.
const EMPTY_IT: &str = "
    PRAGMA busy_timeout = 1000; PRAGMA wal_checkpoint(TRUNCATE); PRAGMA busy_timeout = 5000";

pub(super) struct Log {
    path: PathBuf,
    /// Its size after the last try at emptying it.
    left: u64,
}

impl Log {
    pub(super) fn of(database: &Path) -> std::io::Result<Self> {
        Ok(Self {
            path: beside(database, "-wal")?,
            left: 0,
        })
    }

    /// If it has grown long, waits for the reads in progress and empties it. SQLite starts it
    /// afresh only when nobody is reading it, and on a busy service that moment never comes.
    pub(super) async fn trim(&mut self, db: &mut SqliteConnection) {
        let bytes = self.bytes();
        self.left = self.left.min(bytes);
        if bytes - self.left > MAX_BYTES {
            if let Err(error) = sqlx::raw_sql(EMPTY_IT).execute(db).await {
                tracing::warn!(%error, "cannot empty the write-ahead log");
            }
            self.left = self.bytes();
        }
    }

    fn bytes(&self) -> u64 {
        self.path.metadata().map_or(0, |file| file.len())
    }
}

/// SQLite applies whatever `-wal` file it finds, even to a backup that was copied over a crashed
/// database. A backup is not in WAL mode until it is served, so such a log is not its own.
/// Call this before connecting, since closing the file would drop SQLite's locks.
pub(super) fn refuse_stale_log(database: &Path) -> anyhow::Result<()> {
    /// Where the file's header has 1 for a rollback journal, and 2 for WAL.
    const WRITE_VERSION: usize = 18;

    let Ok(log) = Log::of(database) else {
        return Ok(());
    };
    let mut header = [0; WRITE_VERSION + 1];
    let is_stale = log.bytes() > 0
        && File::open(database)?.read_exact(&mut header).is_ok()
        && header[WRITE_VERSION] == 1;
    anyhow::ensure!(
        !is_stale,
        "it is a backup, and {} belongs to the database that it replaced: move that file away",
        log.path.display()
    );
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::store::fixtures::new_store;

    #[tokio::test]
    async fn the_log_is_emptied_once_a_long_reader_has_gone() {
        let (store, folder) = new_store().await;
        let log = Log::of(&folder.path().join("test.db")).unwrap();
        let write = async |bytes: u64| {
            let insert = "INSERT INTO tokens (hash, map_id) VALUES (randomblob(?), 1)";
            store
                .execute(sqlx::query(insert).bind(bytes as i64))
                .await
                .unwrap();
        };
        let mut reader = store.readers.begin().await.unwrap();
        sqlx::query("SELECT * FROM counts")
            .execute(&mut *reader)
            .await
            .unwrap();
        write(MAX_BYTES).await;
        // The writer trims before it takes the next write.
        write(8).await;
        assert!(log.bytes() > MAX_BYTES);

        reader.rollback().await.unwrap();
        write(MAX_BYTES).await;
        write(8).await;
        assert!(log.bytes() < 1 << 20, "{} bytes", log.bytes());
    }
}
