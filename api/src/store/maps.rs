//! Reading, changing and deleting one map.

use std::sync::Arc;

use sokoban_wire::{Map, Visibility};
use sqlx::{FromRow, SqliteConnection, SqliteExecutor};

use super::rows::{WithKey, read};
use super::{Result, Store, hiding, revisions, to_json, visibility, words};
use crate::fields::Hiding;

/// What a [`Map`] is read from. A public map does not name a private version of itself.
macro_rules! map_columns {
    () => {
        "maps.id, maps.title, description, tags, users.name AS author, designer, grid,
         difficulty_estimate, difficulty_reasons, plays_begun, plays_won, solution_hidden_until,
         covered_storages, width, height, boxes, warnings, status, pushes, moves, optimal,
         proved_by, reason, difficulty_score, difficulty_label, rating_average, rating_count,
         solved_by, maps.created_at, maps.share_key,
         iif(maps.revises IS NULL, NULL, (SELECT id FROM maps AS other WHERE id = maps.revises
             AND (share_key IS NULL OR maps.share_key IS NOT NULL))) AS revises,
         iif(maps.revised_by IS NULL, NULL, (SELECT id FROM maps AS other WHERE id = maps.revised_by
             AND (share_key IS NULL OR maps.share_key IS NOT NULL))) AS revised_by,
         (SELECT nullif(json_group_object(measure, json_object(
             'pushes', iif(measure = 'moves', minor, major),
             'moves', iif(measure = 'moves', major, minor),
             'optimal', json(iif(bests.optimal, 'true', 'false')),
             'found_by', found_by,
             'user', (SELECT name FROM users WHERE id = bests.user_id AND NOT blocked)
          )), '{}') FROM bests WHERE bests.map_id = maps.id) AS best_solutions"
    };
}

/// Joins the tables of [`map_columns`] to a map's id. `CROSS JOIN` makes SQLite look each map up
/// by that id, rather than start from one of these tables.
macro_rules! join_map {
    ($id:literal) => {
        concat!(
            " CROSS JOIN maps ON maps.id = ",
            $id,
            " CROSS JOIN map_texts ON map_texts.map_id = maps.id
              LEFT JOIN users ON users.id = author_id "
        )
    };
}
pub(super) use {join_map, map_columns};

/// The fields to replace.
pub(crate) struct MapChange {
    pub(crate) title: Option<String>,
    pub(crate) description: Option<String>,
    /// Empty text leaves no designer.
    pub(crate) designer: Option<String>,
    pub(crate) tags: Option<Vec<String>>,
    pub(crate) visibility: Option<Visibility>,
    pub(crate) solution_hidden_until: Hiding,
}

/// Why a map or collection was left as it was.
pub(crate) enum Refusal {
    /// It has gone, or it fails the caller's test.
    Outdated,
    /// This map cannot become public, since another has its puzzle.
    Duplicate { map_id: i64, existing_id: i64 },
}

#[derive(FromRow)]
pub(crate) struct Counts {
    /// Those that are listed.
    pub(crate) maps: i64,
    /// Maps that are queued or running.
    pub(crate) unverified: i64,
}

impl Store {
    /// Private or not, and with its share key. A request goes through [`crate::access`] instead.
    pub(crate) async fn map(&self, id: i64) -> Result<Option<Arc<Map>>> {
        let slot = match self.listeners.cache.get_value_or_guard_async(&id).await {
            Ok(map) => return Ok(Some(map)),
            Err(slot) => slot,
        };
        let map = fetch(&self.readers, id).await?.map(Arc::new);
        // This fails if the map changed while it was being read, which keeps the old one out.
        Ok(map.inspect(|map| drop(slot.insert(map.clone()))))
    }

    pub(crate) async fn change_map(
        &self,
        id: i64,
        change: MapChange,
        test: impl FnOnce(&Map) -> bool + Send + 'static,
    ) -> Result<std::result::Result<Map, Refusal>> {
        self.write(move |db| {
            Box::pin(async move {
                if !fetch(&mut *db, id).await?.is_some_and(|map| test(&map)) {
                    return Ok(Err(Refusal::Outdated));
                }
                if let Some(wanted) = change.visibility
                    && let Err(refusal) = visibility::set(db, &[id], wanted).await?
                {
                    return Ok(Err(refusal));
                }
                if let Some(until) = &change.solution_hidden_until {
                    hiding::of_map(db, id, until).await?;
                }
                let changed = change_texts(db, id, &change).await?;
                Ok(changed.ok_or(Refusal::Outdated))
            })
        })
        .await
    }

    /// Its job, ratings and records go with it. If it is the latest revision, the version before
    /// returns. Gives false if it has gone or fails `test`.
    pub(crate) async fn delete_map(
        &self,
        id: i64,
        test: impl FnOnce(&Map) -> bool + Send + 'static,
    ) -> Result<bool> {
        self.write(move |db| {
            Box::pin(async move {
                if !fetch(&mut *db, id).await?.is_some_and(|map| test(&map)) {
                    return Ok(false);
                }
                delete(db, id).await.map(|()| true)
            })
        })
        .await
    }

    /// Indexes the maps whose words a migration has marked as out of date.
    pub(super) async fn reindex_stale(&self) -> Result<()> {
        let query = sqlx::query_scalar("SELECT map_id FROM stale_words");
        let stale: Vec<i64> = query.fetch_all(&self.readers).await?;
        if stale.is_empty() {
            return Ok(());
        }
        self.write(move |db| {
            Box::pin(async move {
                for id in stale {
                    reindex(db, id).await?;
                }
                let query = sqlx::query("DELETE FROM stale_words");
                query.execute(db).await.map(drop)
            })
        })
        .await
    }

    pub(crate) async fn counts(&self) -> Result<Counts> {
        let query = sqlx::query_as("SELECT maps, unverified FROM counts");
        Ok(query.fetch_one(&self.readers).await?)
    }
}

pub(super) async fn delete(db: &mut SqliteConnection, id: i64) -> sqlx::Result<()> {
    let before = revisions::give_places_back(db, id).await?;
    let query = sqlx::query("DELETE FROM maps WHERE id = ?");
    query.bind(id).execute(&mut *db).await?;
    visibility::list(db, before.as_slice()).await
}

/// Replaces the texts that `change` gives, and gives the map as it is now.
pub(super) async fn change_texts(
    db: &mut SqliteConnection,
    id: i64,
    change: &MapChange,
) -> sqlx::Result<Option<Map>> {
    sqlx::query(
        "UPDATE maps SET title = coalesce(?2, title) WHERE id = ?1;
         UPDATE map_texts
         SET description = coalesce(?3, description), tags = coalesce(?4, tags),
             designer = nullif(coalesce(?5, designer), '')
         WHERE map_id = ?1",
    )
    .bind(id)
    .bind(&change.title)
    .bind(&change.description)
    .bind(change.tags.as_ref().map(to_json).transpose()?)
    .bind(&change.designer)
    .execute(&mut *db)
    .await?;
    reindex(db, id).await
}

/// Gives the map as it is now, and replaces its words and tags in the index.
pub(super) async fn reindex(db: &mut SqliteConnection, id: i64) -> sqlx::Result<Option<Map>> {
    let query = sqlx::query(
        "DELETE FROM map_words WHERE map_id = ?1; DELETE FROM map_tags WHERE map_id = ?1",
    );
    query.bind(id).execute(&mut *db).await?;
    let map = fetch(&mut *db, id).await?;
    index(db, map.as_slice()).await?;
    Ok(map)
}

/// Lets search and the tag filter find those of these maps that are listed.
pub(super) async fn index(db: &mut SqliteConnection, maps: &[Map]) -> sqlx::Result<()> {
    let rows = maps.iter().map(|map| {
        let texts = [&map.title, &map.description].into_iter().chain(&map.tags);
        let texts = texts.chain(&map.author).chain(&map.designer);
        (
            map.id,
            words::index_text(texts.map(String::as_str)),
            &map.tags,
        )
    });
    let query = sqlx::query(
        "INSERT INTO map_words (map_id, words) SELECT maps.id, value ->> 1
         FROM jsonb_each(?1) CROSS JOIN maps ON maps.id = value ->> 0 WHERE listed;
         INSERT INTO map_tags (tag, map_id) SELECT tag.value, maps.id
         FROM jsonb_each(?1) AS map CROSS JOIN maps ON maps.id = map.value ->> 0
         CROSS JOIN jsonb_each(map.value, '$[2]') AS tag WHERE listed",
    );
    let query = query.bind(to_json(&rows.collect::<Vec<_>>())?);
    query.execute(db).await.map(drop)
}

pub(super) async fn fetch(db: impl SqliteExecutor<'_>, id: i64) -> sqlx::Result<Option<Map>> {
    let sql = concat!(
        "SELECT ",
        map_columns!(),
        " FROM (SELECT 1)",
        join_map!("?")
    );
    sqlx::query(sql)
        .bind(id)
        .try_map(|row| read(row).map(|WithKey(map)| map))
        .fetch_optional(db)
        .await
}
