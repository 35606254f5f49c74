//! Storing, reading, changing and deleting one map.

use std::sync::Arc;

use sha2::{Digest, Sha256};
use sokoban_engine::Level;
use sqlx::sqlite::SqliteRow;
use sqlx::{FromRow, Row, SqliteConnection, SqliteExecutor};

use super::{Round, Solved, Store, Written, accounts, from_json, jobs, to_json, verdicts, words};
use crate::model::{Diagnostic, Difficulty, Map, Rating, Verification};
use crate::secrets::TokenHash;

/// What a [`Map`] is read from.
macro_rules! map_columns {
    () => {
        "maps.id, maps.title, description, tags, author_id, users.name AS author, designer, grid,
         width, height, boxes, warnings, status, pushes, moves, optimal, proved_by, reason,
         difficulty_score, difficulty_label, rating_average, rating_count, solved_by,
         maps.created_at"
    };
}

/// Joins the tables of [`map_columns`] to a map's id. `CROSS` keeps them the inner loops.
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

/// A valid grid, with all that follows from it.
pub(crate) struct Puzzle {
    grid: String,
    hash: [u8; 32],
    width: i64,
    height: i64,
    boxes: i64,
    warnings: Vec<Diagnostic>,
}

impl Puzzle {
    /// `grid` is the XOP text of `level`. This is work for a blocking thread.
    pub(crate) fn new(grid: String, level: &Level) -> Self {
        Self {
            grid,
            hash: Sha256::digest(level.puzzle_key()).into(),
            width: level.width() as i64,
            height: level.height() as i64,
            boxes: level.boxes().len() as i64,
            warnings: Diagnostic::list(level.draft().validate().warnings()),
        }
    }
}

/// A map that is ready to be stored.
pub(crate) struct NewMap {
    pub(crate) puzzle: Puzzle,
    pub(crate) title: String,
    pub(crate) description: String,
    pub(crate) tags: Vec<String>,
    pub(crate) designer: Option<String>,
    pub(crate) solution: Option<Solved>,
}

/// Who may change a new map or collection.
#[derive(Clone, Copy)]
pub(crate) enum Owner {
    User(i64),
    EditToken(TokenHash),
    /// Nobody, though moderators can delete it.
    Service,
}

impl Owner {
    pub(super) fn user_id(self) -> Option<i64> {
        match self {
            Self::User(id) => Some(id),
            _ => None,
        }
    }
}

pub(crate) enum Inserted {
    New(Box<Map>),
    Duplicate { existing_id: i64 },
}

/// The fields to replace.
pub(crate) struct MapChange {
    pub(crate) title: Option<String>,
    pub(crate) description: Option<String>,
    pub(crate) tags: Option<Vec<String>>,
}

#[derive(FromRow)]
pub(crate) struct Counts {
    pub(crate) maps: i64,
    /// Maps that are queued or running.
    pub(crate) unverified: i64,
}

impl Store {
    /// Stores a map and its job, or neither. The job takes the turns of `uploader`.
    pub(crate) async fn insert_map(
        &self,
        map: NewMap,
        owner: Owner,
        uploader: String,
    ) -> Written<Inserted> {
        self.write(move |db| Box::pin(async move { insert(db, &map, owner, &uploader).await }))
            .await
    }

    /// As [`Store::insert_map`] for each, in one transaction.
    pub(crate) async fn insert_maps(
        &self,
        maps: Vec<NewMap>,
        owner: Owner,
        uploader: String,
    ) -> Written<Vec<Inserted>> {
        self.write(move |db| {
            Box::pin(async move {
                let mut inserted = Vec::new();
                for map in &maps {
                    inserted.push(insert(db, map, owner, &uploader).await?);
                }
                Ok(inserted)
            })
        })
        .await
    }

    pub(crate) async fn map(&self, id: i64) -> sqlx::Result<Option<Arc<Map>>> {
        let miss = match self.news.cache.get(id) {
            Ok(map) => return Ok(Some(map)),
            Err(miss) => miss,
        };
        let map = fetch(&self.readers, id).await?.map(Arc::new);
        Ok(map.inspect(|map| self.news.cache.fill(&miss, map)))
    }

    pub(crate) async fn change_map(&self, id: i64, change: MapChange) -> Written<Option<Map>> {
        self.write(move |db| {
            Box::pin(async move {
                sqlx::query(
                    "UPDATE maps SET title = coalesce(?2, title) WHERE id = ?1;
                     UPDATE map_texts
                     SET description = coalesce(?3, description), tags = coalesce(?4, tags)
                     WHERE map_id = ?1;
                     DELETE FROM map_words WHERE map_id = ?1;
                     DELETE FROM map_tags WHERE map_id = ?1",
                )
                .bind(id)
                .bind(change.title)
                .bind(change.description)
                .bind(change.tags.as_ref().map(to_json).transpose()?)
                .execute(&mut *db)
                .await?;
                fetch_and_index(db, id).await
            })
        })
        .await
    }

    /// Its job, ratings and records go with it.
    pub(crate) async fn delete_map(&self, id: i64) -> Written<()> {
        self.execute(sqlx::query("DELETE FROM maps WHERE id = ?").bind(id))
            .await
            .map(drop)
    }

    pub(crate) async fn counts(&self) -> sqlx::Result<Counts> {
        let query = sqlx::query_as("SELECT maps, unverified FROM counts");
        query.fetch_one(&self.readers).await
    }
}

pub(super) async fn insert(
    db: &mut SqliteConnection,
    map: &NewMap,
    owner: Owner,
    uploader: &str,
) -> sqlx::Result<Inserted> {
    let puzzle = &map.puzzle;
    let existing = sqlx::query_scalar("SELECT id FROM maps WHERE puzzle_hash = ?")
        .bind(&puzzle.hash[..])
        .fetch_optional(&mut *db);
    if let Some(existing_id) = existing.await? {
        return Ok(Inserted::Duplicate { existing_id });
    }
    let id = sqlx::query(
        "INSERT INTO maps (puzzle_hash, author_id, title, width, height, boxes)
         VALUES (?, ?, ?, ?, ?, ?);
         INSERT INTO map_texts (map_id, designer, description, tags, warnings, grid)
         VALUES (last_insert_rowid(), ?, ?, ?, ?, ?)",
    )
    .bind(&puzzle.hash[..])
    .bind(owner.user_id())
    .bind(&map.title)
    .bind(puzzle.width)
    .bind(puzzle.height)
    .bind(puzzle.boxes)
    .bind(&map.designer)
    .bind(&map.description)
    .bind(to_json(&map.tags)?)
    .bind(to_json(&puzzle.warnings)?)
    .bind(&puzzle.grid)
    .execute(&mut *db)
    .await?
    .last_insert_rowid();
    if let Owner::EditToken(hash) = owner {
        accounts::add_edit_token(db, hash, Some(id), None).await?;
    }
    let mut round = Round::Glance;
    if let Some(solved) = &map.solution {
        verdicts::offer_solution(db, id, solved).await?;
        // A score is as urgent as a verdict.
        if solved.difficulty.is_some() {
            round = Round::Polish;
        }
    }
    jobs::enqueue(db, id, round, uploader).await?;
    let stored = fetch_and_index(db, id).await?;
    Ok(Inserted::New(Box::new(
        stored.ok_or(sqlx::Error::RowNotFound)?,
    )))
}

async fn fetch_and_index(db: &mut SqliteConnection, id: i64) -> sqlx::Result<Option<Map>> {
    let Some(map) = fetch(&mut *db, id).await? else {
        return Ok(None);
    };
    for tag in &map.tags {
        let query = sqlx::query("INSERT INTO map_tags (tag, map_id) VALUES (?, ?)");
        query.bind(tag).bind(id).execute(&mut *db).await?;
    }
    let texts = [&map.title, &map.description].into_iter().chain(&map.tags);
    let texts = texts.chain(&map.author).chain(&map.designer);
    let words = words::index_text(texts.map(String::as_str));
    let query = sqlx::query("INSERT INTO map_words (map_id, words) VALUES (?, ?)");
    query.bind(id).bind(words).execute(db).await?;
    Ok(Some(map))
}

pub(super) async fn fetch(db: impl SqliteExecutor<'_>, id: i64) -> sqlx::Result<Option<Map>> {
    let sql = concat!(
        "SELECT ",
        map_columns!(),
        " FROM (SELECT 1)",
        join_map!("?")
    );
    sqlx::query_as(sql).bind(id).fetch_optional(db).await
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
            author: row.try_get("author")?,
            author_id: row.try_get("author_id")?,
            designer: row.try_get("designer")?,
            grid: row.try_get("grid")?,
            width: row.try_get("width")?,
            height: row.try_get("height")?,
            boxes: row.try_get("boxes")?,
            warnings: from_json(row.try_get("warnings")?)?,
            verification: Verification::from_row(row)?,
            difficulty: difficulty.map(|(score, label)| Difficulty { score, label }),
            rating: Rating::from_row(row)?,
            solved_by: row.try_get("solved_by")?,
            created_at: row.try_get("created_at")?,
        })
    }
}
