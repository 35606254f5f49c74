//! The maps that a collection holds, and those that it held at an earlier time.

use std::collections::{HashMap, HashSet};

use sokoban_wire::{Collection, Map};
use sqlx::SqliteConnection;

use super::maps::{join_map, map_columns};
use super::slice::Keyed;
use super::{Result, Slice, Store, Window, to_json};

pub(super) const MEMBERS: &str = concat!(
    "SELECT position AS key, ",
    map_columns!(),
    " FROM collection_maps",
    join_map!("collection_maps.map_id"),
    "WHERE collection_id = ?1 AND position > ?3 AND (NOT private OR
         ?2 AND maps.author_id = (SELECT author_id FROM collections WHERE id = ?1))
     ORDER BY position LIMIT +?4"
);

/// Undoes the changes to collection `?1` since the time `?2`, starting from the maps `?3`. With
/// `min`, SQLite takes `joined` from each map's first change. A private map that has left counts for
/// those who see a later version of it, or (`?4`) the owner's private maps.
const MEMBERS_AT: &str = "
    WITH RECURSIVE changed AS (
        SELECT map_id, joined, min(id) FROM member_changes
        WHERE collection_id = ?1 AND created_at > ?2 GROUP BY map_id),
    versions (id) AS (
        SELECT value FROM json_each(?3)
        UNION SELECT revises FROM versions CROSS JOIN maps USING (id))
    SELECT value FROM json_each(?3) WHERE value NOT IN (SELECT map_id FROM changed WHERE joined)
    UNION SELECT map_id FROM changed CROSS JOIN maps ON maps.id = map_id
    WHERE NOT joined AND (share_key IS NULL OR map_id IN versions
        OR ?4 AND author_id = (SELECT author_id FROM collections WHERE id = ?1))";

/// A map's id and, in an imported collection, its level number in the file.
pub(crate) type Member = (u64, Option<usize>);

impl Store {
    /// With private maps only if `collection` was read with them.
    pub(crate) async fn members(
        &self,
        collection: &Collection,
        window: Window,
    ) -> Result<Slice<Map>> {
        let [after] = window.after.unwrap_or([-1]);
        let query = sqlx::query_as(MEMBERS).bind(collection.id as i64);
        let query = query.bind(collection.private_maps > 0).bind(after);
        let rows: Vec<Keyed<Map>> = query.bind(window.rows()).fetch_all(&self.readers).await?;
        Ok(window.slice(rows.into_iter().map(|row| ([row.key], row.item))))
    }

    /// One of `ids` that is neither a public map's nor one of this user's, if there is any.
    pub(crate) async fn missing_map(
        &self,
        ids: &[i64],
        user_id: Option<i64>,
    ) -> Result<Option<i64>> {
        let query = sqlx::query_scalar(
            "SELECT value FROM json_each(?)
             WHERE NOT EXISTS (SELECT 1 FROM maps
                               WHERE maps.id = value AND (share_key IS NULL OR author_id = ?))
             LIMIT 1",
        );
        Ok(query
            .bind(to_json(&ids)?)
            .bind(user_id)
            .fetch_optional(&self.readers)
            .await?)
    }

    /// The maps that `collection` held at the end of that second, in no order. Those that it was
    /// made with count from any time.
    pub(crate) async fn members_at(&self, collection: &Collection, time: &str) -> Result<Vec<u64>> {
        let is_open = collection.visibility.is_private() || collection.private_maps > 0;
        let query = sqlx::query_scalar(MEMBERS_AT).bind(collection.id as i64);
        let query = query.bind(time).bind(to_json(&collection.map_ids)?);
        Ok(query.bind(is_open).fetch_all(&self.readers).await?)
    }
}

/// Call it before a stored collection is given these `members`. A trigger notes a revision.
pub(super) async fn note_changes(
    db: &mut SqliteConnection,
    id: i64,
    members: &[Member],
) -> sqlx::Result<()> {
    let query = sqlx::query(
        "WITH old AS (SELECT map_id FROM collection_maps WHERE collection_id = ?1),
         new AS (SELECT maps.id FROM json_each(?2) CROSS JOIN maps ON maps.id = value ->> 0)
         INSERT INTO member_changes (collection_id, map_id, joined)
         SELECT ?1, map_id, FALSE FROM old WHERE map_id NOT IN new
         UNION SELECT ?1, id, TRUE FROM new WHERE id NOT IN old",
    );
    let query = query.bind(id).bind(to_json(&members)?);
    query.execute(db).await.map(drop)
}

pub(super) async fn set(
    db: &mut SqliteConnection,
    id: i64,
    members: &[Member],
) -> sqlx::Result<()> {
    let query = sqlx::query(
        "DELETE FROM collection_maps WHERE collection_id = ?1;
         INSERT INTO collection_maps (collection_id, position, map_id, number)
         SELECT ?1, min(key), maps.id, value ->> 1
         FROM json_each(?2) CROSS JOIN maps ON maps.id = value ->> 0 GROUP BY maps.id",
    );
    query
        .bind(id)
        .bind(to_json(&members)?)
        .execute(db)
        .await
        .map(drop)
}

/// An imported file's numbering lasts while maps are only taken out or added at the end. Any other
/// change counts the maps from 1, and drops the remarks, whose numbers would then mislead.
pub(super) async fn change(
    db: &mut SqliteConnection,
    id: i64,
    map_ids: &[i64],
) -> sqlx::Result<()> {
    let numbered = sqlx::query_as(
        "SELECT map_id, number FROM collection_maps WHERE collection_id = ?1 AND number IS NOT NULL
         UNION ALL SELECT NULL, max(number) FROM collection_remarks WHERE collection_id = ?1",
    );
    let numbered: Vec<(Option<i64>, Option<u32>)> = numbered.bind(id).fetch_all(&mut *db).await?;
    let mut last = numbered.iter().filter_map(|&(_, number)| number).max();
    let mut numbers: HashMap<_, _> = numbered.into_iter().collect();
    let mut seen = HashSet::new();
    let mut members: Vec<Member> = Vec::new();
    for &map_id in map_ids.iter().filter(|&map_id| seen.insert(map_id)) {
        let number = numbers.remove(&Some(map_id)).unwrap_or_else(|| {
            last = last.map(|last| last + 1);
            last
        });
        members.push((map_id as u64, number.map(|number| number as usize)));
    }
    let is_in_order = members.is_sorted_by_key(|&(_, number)| number);
    if !is_in_order {
        members.iter_mut().for_each(|(_, number)| *number = None);
    }
    note_changes(db, id, &members).await?;
    set(db, id, &members).await?;
    let outdated = sqlx::query(
        "DELETE FROM collection_remarks WHERE collection_id = ?1 AND (NOT ?2 OR kind = 'replaced'
         AND number NOT IN (SELECT number FROM collection_maps WHERE collection_id = ?1))",
    );
    outdated
        .bind(id)
        .bind(is_in_order)
        .execute(db)
        .await
        .map(drop)
}
