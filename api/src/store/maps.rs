//! Storing and reading one map.

use serde::Serialize;
use serde::de::DeserializeOwned;
use sha2::{Digest, Sha256};
use sokoban_engine::Level;
use sqlx::sqlite::SqliteRow;
use sqlx::{FromRow, Row, SqliteExecutor};

use super::{Solved, Store, jobs, verdicts};
use crate::model::{Diagnostic, Difficulty, Map, Rating, Verification};

/// The start of every query that gives [`Map`]s. `CROSS` keeps `maps` the outer loop.
macro_rules! select_maps {
    () => {
        "SELECT maps.id, title, description, tags, grid, width, height, boxes, warnings, status,
                pushes, moves, optimal, proved_by, reason, difficulty_score, difficulty_label,
                created_at
         FROM maps CROSS JOIN map_texts ON map_texts.map_id = maps.id"
    };
}
pub(super) use select_maps;

/// A valid map that is ready to be stored.
pub(crate) struct NewMap {
    pub(crate) level: Level,
    /// See [`Level::puzzle_key`], which is too slow to call while holding the writer.
    pub(crate) puzzle_key: String,
    pub(crate) grid: String,
    pub(crate) warnings: Vec<Diagnostic>,
    pub(crate) title: String,
    pub(crate) description: String,
    pub(crate) tags: Vec<String>,
    pub(crate) solution: Option<Solved>,
}

pub(crate) enum Inserted {
    New(Box<Map>),
    Duplicate { existing_id: i64 },
}

impl Store {
    /// Stores a map and its job, or neither.
    pub(crate) async fn insert_map(&self, map: &NewMap) -> sqlx::Result<Inserted> {
        let puzzle_hash = Sha256::digest(&map.puzzle_key).to_vec();
        let mut transaction = self.begin().await?;
        let existing = sqlx::query_scalar("SELECT id FROM maps WHERE puzzle_hash = ?")
            .bind(&puzzle_hash)
            .fetch_optional(&mut *transaction);
        if let Some(existing_id) = existing.await? {
            return Ok(Inserted::Duplicate { existing_id });
        }
        let id = sqlx::query(
            "INSERT INTO maps (puzzle_hash, title, tags, width, height, boxes)
             VALUES (?, ?, ?, ?, ?, ?)",
        )
        .bind(&puzzle_hash)
        .bind(&map.title)
        .bind(to_json(&map.tags)?)
        .bind(map.level.width() as i64)
        .bind(map.level.height() as i64)
        .bind(map.level.boxes().len() as i64)
        .execute(&mut *transaction)
        .await?
        .last_insert_rowid();
        sqlx::query(
            "INSERT INTO map_texts (map_id, description, warnings, grid) VALUES (?, ?, ?, ?)",
        )
        .bind(id)
        .bind(&map.description)
        .bind(to_json(&map.warnings)?)
        .bind(&map.grid)
        .execute(&mut *transaction)
        .await?;
        if let Some(solved) = &map.solution {
            verdicts::offer_solution(&mut transaction, id, solved).await?;
        }
        jobs::enqueue(&mut transaction, id).await?;
        let stored = fetch(&mut *transaction, id).await?;
        let stored = stored.ok_or(sqlx::Error::RowNotFound)?;
        transaction.commit().await?;
        Ok(Inserted::New(Box::new(stored)))
    }

    pub(crate) async fn map(&self, id: i64) -> sqlx::Result<Option<Map>> {
        fetch(&self.readers, id).await
    }

    pub(crate) async fn grid(&self, id: i64) -> sqlx::Result<Option<String>> {
        sqlx::query_scalar("SELECT grid FROM map_texts WHERE map_id = ?")
            .bind(id)
            .fetch_optional(&self.readers)
            .await
    }

    /// Fails if the database cannot be read.
    pub(crate) async fn check(&self) -> sqlx::Result<()> {
        let query = sqlx::query("SELECT max(id) FROM maps");
        query.execute(&self.readers).await.map(drop)
    }
}

async fn fetch(executor: impl SqliteExecutor<'_>, id: i64) -> sqlx::Result<Option<Map>> {
    sqlx::query_as(concat!(select_maps!(), " WHERE maps.id = ?"))
        .bind(id)
        .fetch_optional(executor)
        .await
}

impl FromRow<'_, SqliteRow> for Map {
    fn from_row(row: &SqliteRow) -> sqlx::Result<Self> {
        let score: Option<f64> = row.try_get("difficulty_score")?;
        let label: Option<String> = row.try_get("difficulty_label")?;
        let difficulty = score.zip(label);
        Ok(Self {
            id: row.try_get("id")?,
            title: row.try_get("title")?,
            description: row.try_get("description")?,
            tags: from_json(row.try_get("tags")?)?,
            author: None,
            grid: row.try_get("grid")?,
            width: row.try_get("width")?,
            height: row.try_get("height")?,
            boxes: row.try_get("boxes")?,
            warnings: from_json(row.try_get("warnings")?)?,
            verification: Verification::from_row(row)?,
            difficulty: difficulty.map(|(score, label)| Difficulty { score, label }),
            rating: Rating::default(),
            created_at: row.try_get("created_at")?,
        })
    }
}

fn to_json(value: &impl Serialize) -> sqlx::Result<String> {
    serde_json::to_string(value).map_err(|error| sqlx::Error::Encode(error.into()))
}

fn from_json<T: DeserializeOwned>(text: &str) -> sqlx::Result<T> {
    serde_json::from_str(text).map_err(|error| sqlx::Error::Decode(error.into()))
}
