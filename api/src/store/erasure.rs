//! Removing all that a user has posted, or their whole account.

use sokoban_wire::PublicMaps;
use sqlx::SqliteConnection;

use super::writer::Writer;
use super::{Result, Store, collections, maps};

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

/// Each takes the user's id, whether public ones count too, and the size of a batch.
const MAPS: &str = "
    SELECT id FROM maps WHERE author_id = ? AND (? OR share_key NOT NULL) ORDER BY id DESC LIMIT ?";
const COLLECTIONS: &str =
    "SELECT id FROM collections WHERE author_id = ? AND (? OR share_key NOT NULL) LIMIT ?";

/// A designer's name goes too, where it is the user's.
const DISOWN_MAP: &str = "
    UPDATE map_texts SET designer = NULL
    WHERE map_id = ?2 AND (SELECT name FROM users WHERE id = ?1) = designer COLLATE NOCASE;
    UPDATE maps SET author_id = NULL WHERE id = ?2";

const DISOWN_COLLECTION: &str = "
    UPDATE collections SET author_id = NULL, designer = iif(
        (SELECT name FROM users WHERE id = ?1) = designer COLLATE NOCASE, NULL, designer)
    WHERE id = ?2";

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
        for sql in ACTIVITY {
            let query = sqlx::query(sql).bind(user_id).bind(BATCH);
            if query.execute(&mut *db).await?.rows_affected() >= BATCH.into() {
                return Ok(false);
            }
        }
        let batch = |sql, public_too| {
            let query = sqlx::query_scalar::<_, i64>(sql).bind(user_id);
            query.bind(public_too).bind(BATCH)
        };
        let public_too = !matches!(self, Self::Account(PublicMaps::Keep));
        let collections = batch(COLLECTIONS, public_too).fetch_all(&mut *db).await?;
        for id in &collections {
            let query = sqlx::query("DELETE FROM collections WHERE id = ?");
            query.bind(id).execute(&mut *db).await?;
        }
        let maps = batch(MAPS, public_too).fetch_all(&mut *db).await?;
        for &id in &maps {
            maps::delete(db, id).await?;
        }
        let is_done = collections.is_empty() && maps.is_empty();
        if !is_done || matches!(self, Self::Posts) {
            return Ok(is_done);
        }

        let collections = batch(COLLECTIONS, true).fetch_all(&mut *db).await?;
        for &id in &collections {
            let query = sqlx::query(DISOWN_COLLECTION).bind(user_id).bind(id);
            query.execute(&mut *db).await?;
            collections::reindex(db, id).await?;
        }
        let maps = batch(MAPS, true).fetch_all(&mut *db).await?;
        for &id in &maps {
            let query = sqlx::query(DISOWN_MAP).bind(user_id).bind(id);
            query.execute(&mut *db).await?;
            maps::reindex(db, id).await?;
        }
        if !collections.is_empty() || !maps.is_empty() {
            return Ok(false);
        }
        let query = sqlx::query("DELETE FROM users WHERE id = ?").bind(user_id);
        query.execute(db).await.map(|_| true)
    }
}
