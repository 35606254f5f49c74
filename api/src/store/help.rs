//! Which users have been given a hint or a solution, for which puzzles. A puzzle is named by the
//! first 32 bytes of a map's `puzzle_hash`, which its private and revised copies share.

use sqlx::SqliteExecutor;

use super::{Result, Store, to_json};

impl Store {
    /// Only the first help with a puzzle needs a write.
    pub(crate) async fn note_help(&self, user_id: i64, map_ids: &[u64]) -> Result<()> {
        if let &[id] = map_ids
            && self.was_helped(id as i64, user_id).await?
        {
            return Ok(());
        }
        let query = sqlx::query(
            "INSERT OR IGNORE INTO help_taken (user_id, puzzle_hash, map_id)
             SELECT ?, substr(puzzle_hash, 1, 32), maps.id
             FROM json_each(?) CROSS JOIN maps ON maps.id = value",
        );
        let query = query.bind(user_id).bind(to_json(&map_ids)?);
        self.execute(query).await.map(drop)
    }

    pub(crate) async fn was_helped(&self, map_id: i64, user_id: i64) -> Result<bool> {
        Ok(was_helped(&self.readers, map_id, user_id).await?)
    }
}

pub(super) async fn was_helped(
    db: impl SqliteExecutor<'_>,
    map_id: i64,
    user_id: i64,
) -> sqlx::Result<bool> {
    let query = sqlx::query_scalar(
        "SELECT count(*) > 0 FROM maps CROSS JOIN help_taken
         WHERE maps.id = ? AND user_id = ?
             AND help_taken.puzzle_hash = substr(maps.puzzle_hash, 1, 32)",
    );
    query.bind(map_id).bind(user_id).fetch_one(db).await
}
