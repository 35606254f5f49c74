//! Removing all that a user has posted, or their whole account.

use sokoban_wire::PublicMaps;
use sqlx::SqliteConnection;

use super::writer::Writer;
use super::{Result, Store, maps};

/// The most rows of a table that one write removes, so that other writes get their turn.
const BATCH: u32 = 200;

/// Each of these takes the user's id and the size of a batch.
const ACTIVITY: [&str; 4] = [
    "DELETE FROM records WHERE id IN (SELECT id FROM records WHERE user_id = ?1 LIMIT ?2)",
    "DELETE FROM past_records
     WHERE id IN (SELECT id FROM past_records WHERE user_id = ?1 LIMIT ?2)",
    "DELETE FROM ratings WHERE id IN (SELECT id FROM ratings WHERE user_id = ?1 LIMIT ?2)",
    // Writing to a map's row takes it out of the service's cache.
    "UPDATE maps SET moves = moves WHERE id IN (SELECT map_id FROM bests WHERE user_id = ?1 LIMIT ?2);
     UPDATE bests SET user_id = NULL
     WHERE user_id = ?1 AND map_id IN (SELECT map_id FROM bests WHERE user_id = ?1 LIMIT ?2)",
];

/// These also take whether public ones stay.
const UPLOADS: [&str; 2] = [
    "DELETE FROM collections
     WHERE id IN (SELECT id FROM collections WHERE author_id = ?1 AND NOT ?3 LIMIT ?2)",
    "DELETE FROM maps WHERE id IN (SELECT id FROM maps WHERE author_id = ?1 AND NOT ?3 LIMIT ?2)",
];

/// A designer's name goes too, where it is the user's.
const DISOWN_MAP: &str = "
    UPDATE map_texts SET designer = NULL
    WHERE map_id = ?2 AND (SELECT name FROM users WHERE id = ?1) = designer COLLATE NOCASE;
    UPDATE maps SET author_id = NULL WHERE id = ?2";

const END_ACCOUNT: &str = "
    UPDATE collections SET author_id = NULL, designer = iif(
        (SELECT name FROM users WHERE id = ?1) = designer COLLATE NOCASE, NULL, designer)
    WHERE author_id = ?1;
    DELETE FROM users WHERE id = ?1";

/// What to remove of a user.
#[derive(Clone, Copy)]
pub(crate) enum Erasure {
    /// Their maps, collections, ratings and records.
    Posts,
    Account(PublicMaps),
}

impl Store {
    /// It goes on even if the caller gives up.
    pub(crate) async fn erase(&self, user_id: i64, erasure: Erasure) -> Result<()> {
        let writer = self.writer.clone();
        let erased = tokio::spawn(async move { erasure.run(&writer, user_id).await });
        erased.await.map_err(|_| sqlx::Error::WorkerCrashed)?
    }
}

impl Erasure {
    /// The account goes in the last write, so a deletion that a crash ends can be asked for again.
    pub(super) async fn run(self, writer: &Writer, user_id: i64) -> Result<()> {
        while !writer
            .write(move |db| Box::pin(self.step(db, user_id)))
            .await?
        {}
        Ok(())
    }

    /// Says whether nothing is left.
    async fn step(self, db: &mut SqliteConnection, user_id: i64) -> sqlx::Result<bool> {
        let keeps_public = matches!(self, Self::Account(PublicMaps::Keep));
        let batch = |sql| sqlx::query(sql).bind(user_id).bind(BATCH);
        let uploads = UPLOADS.map(|sql| batch(sql).bind(keeps_public));
        for query in ACTIVITY.map(batch).into_iter().chain(uploads) {
            if query.execute(&mut *db).await?.rows_affected() >= BATCH.into() {
                return Ok(false);
            }
        }
        if matches!(self, Self::Posts) {
            return Ok(true);
        }
        let kept = sqlx::query_scalar("SELECT id FROM maps WHERE author_id = ? LIMIT ?");
        let kept: Vec<i64> = kept.bind(user_id).bind(BATCH).fetch_all(&mut *db).await?;
        for &id in &kept {
            let query = sqlx::query(DISOWN_MAP).bind(user_id).bind(id);
            query.execute(&mut *db).await?;
            maps::reindex(db, id).await?;
        }
        if kept.len() == BATCH as usize {
            return Ok(false);
        }
        let query = sqlx::query(END_ACCOUNT).bind(user_id);
        query.execute(db).await.map(|_| true)
    }
}
