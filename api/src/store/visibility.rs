//! Private maps and collections, their share keys, and which maps are listed.
//!
//! A map is listed while it is public and has no revision. Only listed maps are browsed, searched
//! and counted, and only they must have distinct puzzles.

use std::collections::HashMap;

use sokoban_wire::{Collection, Map, Visibility};
use sqlx::SqliteConnection;

use super::maps::{self, join_map, map_columns};
use super::rows::{WithKey, read};
use super::{Refusal, Result, Slice, Store, Window, collections, to_json};

/// 128 bits from SQLite's ChaCha20 generator, which the system seeds. It is SQL, so that one
/// statement gives each of many maps a key of its own.
macro_rules! new_key {
    () => {
        "lower(hex(randomblob(16)))"
    };
}

/// The `puzzle_hash` of a map that is not listed, from its puzzle's hash in hex and its id.
macro_rules! unlisted_hash {
    ($hash:literal, $id:literal) => {
        concat!("unhex((", $hash, ") || printf('%016x', ", $id, "))")
    };
}

/// Whether the key `?2` opens the row of `maps`: it is the map's own, or that of a collection of the
/// same owner that holds the map.
macro_rules! is_opened {
    () => {
        "(maps.share_key IS NOT NULL AND ?2 IS NOT NULL AND (maps.share_key = ?2 OR EXISTS (
            SELECT 1 FROM collection_maps CROSS JOIN collections ON collections.id = collection_id
            WHERE map_id = maps.id AND collections.share_key = ?2
                AND collections.author_id = maps.author_id)))"
    };
}

/// Names `earlier` the earlier versions of the maps in the JSON array `?1`, as far back as they have
/// the same author.
macro_rules! with_earlier {
    () => {
        "WITH RECURSIVE versions (id, is_earlier) AS (
             SELECT value, FALSE FROM json_each(?1) UNION
             SELECT old.id, TRUE FROM versions CROSS JOIN maps USING (id)
             CROSS JOIN maps AS old ON old.id = maps.revises AND old.author_id IS maps.author_id),
         earlier AS (SELECT id FROM versions WHERE is_earlier) "
    };
}
pub(super) use {new_key, unlisted_hash};

pub(super) const PRIVATE_MAPS: &str = concat!(
    "SELECT own.id AS key, ",
    map_columns!(),
    " FROM (SELECT id FROM maps INDEXED BY private_maps_by_author
            WHERE author_id = ? AND share_key IS NOT NULL AND revised_by IS NULL) AS own",
    join_map!("own.id"),
    "WHERE own.id < ? ORDER BY own.id DESC LIMIT +?"
);

impl Store {
    /// Whether `key` opens this private map. A key that opens a map also opens its earlier
    /// versions, so that a revision ends nobody's game.
    pub(crate) async fn key_opens_map(&self, id: i64, key: &str) -> Result<bool> {
        let query = sqlx::query_scalar(concat!(
            "WITH RECURSIVE versions (id) AS (
                 SELECT ?1 UNION ALL
                 SELECT revised_by FROM versions CROSS JOIN maps USING (id) WHERE revised_by NOT NULL)
             SELECT EXISTS (SELECT 1 FROM versions CROSS JOIN maps USING (id) WHERE ",
            is_opened!(),
            ")"
        ));
        Ok(query.bind(id).bind(key).fetch_one(&self.readers).await?)
    }

    /// Of the maps with this [`puzzle_hash`](super::puzzle_hash), the one that a player most likely
    /// means: one that `key` opens, the listed one, their own private one, or a revised one.
    pub(crate) async fn map_of_puzzle(
        &self,
        hash: &str,
        key: Option<&str>,
        user_id: i64,
    ) -> Result<Option<i64>> {
        let query = sqlx::query_scalar(concat!(
            "SELECT id FROM (SELECT id, listed, revised_by, share_key, author_id, ",
            is_opened!(),
            " AS opened FROM maps WHERE puzzle_hash BETWEEN unhex(?1) AND unhex(?1 || 'ff'))
             WHERE opened OR share_key IS NULL OR author_id = ?3
             ORDER BY opened DESC, revised_by IS NULL DESC, listed DESC, id DESC LIMIT 1"
        ));
        let query = query.bind(hash).bind(key).bind(user_id);
        Ok(query.fetch_optional(&self.readers).await?)
    }

    /// With their share keys and without their earlier versions, the newest first.
    pub(crate) async fn private_maps(&self, user_id: i64, window: Window) -> Result<Slice<Map>> {
        let query = sqlx::query_as(PRIVATE_MAPS).bind(user_id);
        let Slice { items, next } = window.descend(query, &self.readers).await?;
        let items = items.into_iter().map(|WithKey(map)| map).collect();
        Ok(Slice { items, next })
    }

    /// Replaces the key of a private map, and of each version that shares it.
    pub(crate) async fn replace_map_key(&self, id: i64) -> Result<Option<Map>> {
        self.write(move |db| {
            Box::pin(async move {
                // As a subquery, the key is drawn once.
                let query = sqlx::query(concat!(
                    "UPDATE maps SET share_key = (SELECT ",
                    new_key!(),
                    ") WHERE share_key = (SELECT share_key FROM maps WHERE id = ?)"
                ));
                query.bind(id).execute(&mut *db).await?;
                maps::fetch(db, id).await
            })
        })
        .await
    }

    /// A public collection is left as it is.
    pub(crate) async fn replace_collection_key(&self, id: i64) -> Result<Option<Collection>> {
        self.write(move |db| {
            Box::pin(async move {
                let query = sqlx::query(concat!(
                    "UPDATE collections SET share_key = ",
                    new_key!(),
                    " WHERE id = ? AND share_key IS NOT NULL"
                ));
                query.bind(id).execute(&mut *db).await?;
                collections::fetch(db, id).await
            })
        })
        .await
    }
}

/// Changes all of these maps, or none. Their earlier versions, which show nearly the same board,
/// become private with them. Only those that were public before become public with them again.
pub(super) async fn set(
    db: &mut SqliteConnection,
    ids: &[i64],
    visibility: Visibility,
) -> sqlx::Result<std::result::Result<(), Refusal>> {
    if visibility.is_private() {
        let query = sqlx::query(concat!(
            with_earlier!(),
            "INSERT OR IGNORE INTO withdrawn_versions
             SELECT id FROM earlier CROSS JOIN maps USING (id) WHERE share_key IS NULL;",
            with_earlier!(),
            "UPDATE maps SET share_key = ",
            new_key!(),
            " WHERE id IN (SELECT id FROM versions) AND share_key IS NULL"
        ));
        query.bind(to_json(&ids)?).execute(&mut *db).await?;
        return unlist(db, ids).await.map(Ok);
    }
    if let Some(duplicate) = first_duplicate(db, ids).await? {
        return Ok(Err(duplicate));
    }
    let query = sqlx::query(concat!(
        with_earlier!(),
        "UPDATE maps SET share_key = NULL WHERE share_key IS NOT NULL AND id IN (
             SELECT id FROM versions
             WHERE NOT is_earlier OR id IN (SELECT map_id FROM withdrawn_versions));",
        with_earlier!(),
        "DELETE FROM withdrawn_versions WHERE map_id IN (SELECT id FROM versions)"
    ));
    query.bind(to_json(&ids)?).execute(&mut *db).await?;
    list(db, ids).await.map(Ok)
}

/// Changes a collection and those of its `members` that were imported with it, or none of them.
pub(super) async fn set_for_collection(
    db: &mut SqliteConnection,
    id: i64,
    members: &[i64],
    visibility: Visibility,
) -> sqlx::Result<std::result::Result<(), Refusal>> {
    let imported = sqlx::query_scalar(
        "SELECT map_id FROM json_each(?2) CROSS JOIN imported_maps ON map_id = value
         WHERE collection_id = ?1",
    );
    let imported = imported.bind(id).bind(to_json(&members)?);
    let imported: Vec<i64> = imported.fetch_all(&mut *db).await?;
    if let Err(refusal) = set(db, &imported, visibility).await? {
        return Ok(Err(refusal));
    }
    let query = sqlx::query(concat!(
        "UPDATE collections SET share_key = iif(?, ",
        new_key!(),
        ", NULL) WHERE id = ?"
    ));
    let query = query.bind(visibility.is_private()).bind(id);
    query.execute(db).await.map(|_| Ok(()))
}

/// The first of these maps that could not be listed beside the others and those that are.
async fn first_duplicate(db: &mut SqliteConnection, ids: &[i64]) -> sqlx::Result<Option<Refusal>> {
    let query = sqlx::query_as(
        "SELECT maps.id, substr(maps.puzzle_hash, 1, 32), other.id
         FROM json_each(?) CROSS JOIN maps ON maps.id = value
         LEFT JOIN maps AS other ON other.puzzle_hash = substr(maps.puzzle_hash, 1, 32)
         WHERE NOT maps.listed AND maps.revised_by IS NULL",
    );
    let rows: Vec<(i64, Vec<u8>, Option<i64>)> = query.bind(to_json(&ids)?).fetch_all(db).await?;
    let mut seen = HashMap::new();
    Ok(rows.into_iter().find_map(|(map_id, hash, listed_id)| {
        let existing_id = listed_id.or(seen.insert(hash, map_id))?;
        Some(Refusal::Duplicate {
            map_id,
            existing_id,
        })
    }))
}

/// Takes these maps out of the lists, and frees their puzzles.
pub(super) async fn unlist(db: &mut SqliteConnection, ids: &[i64]) -> sqlx::Result<()> {
    let query = sqlx::query(concat!(
        "UPDATE maps SET listed = FALSE, puzzle_hash = ",
        unlisted_hash!("hex(puzzle_hash)", "id"),
        " WHERE id IN (SELECT value FROM json_each(?1)) AND listed;
         DELETE FROM map_words WHERE map_id IN (SELECT value FROM json_each(?1));
         DELETE FROM map_tags WHERE map_id IN (SELECT value FROM json_each(?1))"
    ));
    query.bind(to_json(&ids)?).execute(db).await.map(drop)
}

/// Lists those of these maps that are public, have no revision, and whose puzzles are free.
pub(super) async fn list(db: &mut SqliteConnection, ids: &[i64]) -> sqlx::Result<()> {
    /// The texts of this many maps are in memory at once.
    const BATCH: usize = 256;
    for ids in ids.chunks(BATCH) {
        let query = sqlx::query_scalar(
            "UPDATE maps SET listed = TRUE, puzzle_hash = substr(puzzle_hash, 1, 32)
             WHERE id IN (SELECT value FROM json_each(?))
                 AND NOT listed AND share_key IS NULL AND revised_by IS NULL
                 AND NOT EXISTS (SELECT 1 FROM maps AS other
                                 WHERE other.puzzle_hash = substr(maps.puzzle_hash, 1, 32))
             RETURNING id",
        );
        let listed: Vec<i64> = query.bind(to_json(&ids)?).fetch_all(&mut *db).await?;
        let query = sqlx::query(concat!(
            "SELECT ",
            map_columns!(),
            " FROM (SELECT value FROM json_each(?)) AS chosen",
            join_map!("chosen.value")
        ));
        let query = query.bind(to_json(&listed)?).try_map(read);
        let listed: Vec<Map> = query.fetch_all(&mut *db).await?;
        maps::index(db, &listed).await?;
    }
    Ok(())
}
