//! Storing new maps. Any number take the same few statements, since each statement is a trip to
//! SQLite's thread and back, which costs more than the row that it writes.

use std::collections::HashMap;

use serde::Serialize;
use sha2::{Digest, Sha256};
use sokoban_engine::{Diagnostic, Level};
use sokoban_wire::{Cell, Finding, Map, Visibility};
use sqlx::SqliteConnection;

use super::maps::{self, join_map, map_columns};
use super::rows::{WithKey, read};
use super::visibility::{new_key, unlisted_hash};
use super::{Receipt, Result, Round, Solved, Store, bests, receipts, to_json};
use crate::secrets::TokenHash;

const KNOWN: &str = "
    SELECT value, maps.id FROM jsonb_each(?) CROSS JOIN maps ON puzzle_hash = unhex(value)
    UNION ALL SELECT NULL, seq FROM sqlite_sequence WHERE name = 'maps'";

const INSERT: &str = concat!(
    "INSERT INTO maps (id, author_id, title, width, height, boxes, covered, listed, share_key,
                      puzzle_hash)
    SELECT value ->> 'id', value ->> 'author_id', value ->> 'title',
           value ->> 'width', value ->> 'height', value ->> 'boxes',
           value -> 'covered_storages' != '[]', NOT value ->> 'private',
           iif(value ->> 'private', ",
    new_key!(),
    ", NULL), iif(value ->> 'private', ",
    unlisted_hash!("value ->> 'hash'", "value ->> 'id'"),
    ", unhex(value ->> 'hash')) FROM jsonb_each(?1);
    INSERT INTO map_texts (map_id, designer, description, tags, warnings, grid, covered_storages,
                           solution_hidden_until)
    SELECT value ->> 'id', value ->> 'designer', value ->> 'description', value -> 'tags',
           value -> 'warnings', value ->> 'grid', value -> 'covered_storages',
           value ->> 'solution_hidden_until' FROM jsonb_each(?1);
    INSERT INTO tokens (hash, map_id)
    SELECT unhex(value ->> 'token'), value ->> 'id' FROM jsonb_each(?1)
    WHERE value ->> 'token' IS NOT NULL;
    INSERT INTO jobs (map_id, round, uploader, boxes)
    SELECT value ->> 'id', value ->> 'round', value ->> 'uploader', value ->> 'boxes'
    FROM jsonb_each(?1)"
);

const STORED: &str = concat!(
    "SELECT ",
    map_columns!(),
    " FROM (SELECT id FROM maps WHERE id > ?) AS new",
    join_map!("new.id"),
    "ORDER BY new.id"
);

/// A valid grid, with all that follows from it.
#[derive(Serialize)]
pub(crate) struct Puzzle {
    pub(crate) grid: String,
    covered_storages: Vec<Cell>,
    pub(crate) hash: String,
    width: i64,
    height: i64,
    boxes: i64,
    warnings: Vec<Finding>,
}

pub(crate) fn findings(diagnostics: &[Diagnostic]) -> Vec<Finding> {
    diagnostics.iter().map(Finding::from).collect()
}

/// SHA-256 of the puzzle's key, in hex.
pub(crate) fn puzzle_hash(level: &Level) -> String {
    hex::encode(Sha256::digest(level.puzzle_key()))
}

impl Puzzle {
    /// For a large map, call it on a blocking thread.
    pub(crate) fn new(level: &Level) -> Self {
        let warnings = findings(level.draft().validate().warnings());
        Self::with_warnings(level, warnings)
    }

    /// As [`Self::new`], for a caller that has found the level's warnings already.
    pub(crate) fn with_warnings(level: &Level, warnings: Vec<Finding>) -> Self {
        let grid = level.draft().to_grid();
        Self {
            grid: grid.text,
            covered_storages: grid.covered_storages.into_iter().map(Cell::from).collect(),
            hash: puzzle_hash(level),
            width: level.width() as i64,
            height: level.height() as i64,
            boxes: level.boxes().len() as i64,
            warnings,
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
    pub(crate) visibility: Visibility,
    pub(crate) solution_hidden_until: Option<String>,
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
    pub(crate) fn user_id(self) -> Option<i64> {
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

/// A new map and its owner. `uploader` is the key by which jobs are shared fairly.
pub(super) struct Upload {
    pub(super) map: NewMap,
    pub(super) owner: Owner,
    pub(super) uploader: String,
    pub(super) receipt: Option<Receipt>,
}

/// What [`INSERT`] reads.
#[derive(Serialize)]
struct Row<'a> {
    id: i64,
    #[serde(flatten)]
    puzzle: &'a Puzzle,
    title: &'a str,
    description: &'a str,
    tags: &'a [String],
    designer: Option<&'a str>,
    private: bool,
    solution_hidden_until: Option<&'a str>,
    author_id: Option<i64>,
    token: Option<String>,
    round: i32,
    uploader: &'a str,
}

impl Upload {
    pub(super) fn each(maps: Vec<NewMap>, owner: Owner, uploader: &str) -> Vec<Self> {
        let upload = |map| Self {
            map,
            owner,
            uploader: uploader.to_owned(),
            receipt: None,
        };
        maps.into_iter().map(upload).collect()
    }

    fn row(&self, id: i64) -> Row<'_> {
        let map = &self.map;
        // A map with a solution but no score is queued in the first round, so that it is rated at once.
        let round = match &map.solution {
            Some(solved) if solved.difficulty.is_some() => Round::Polish,
            _ => Round::Glance,
        };
        Row {
            id,
            puzzle: &map.puzzle,
            title: &map.title,
            description: &map.description,
            tags: &map.tags,
            designer: map.designer.as_deref(),
            private: map.visibility.is_private(),
            solution_hidden_until: map.solution_hidden_until.as_deref(),
            author_id: self.owner.user_id(),
            token: match self.owner {
                Owner::EditToken(hash) => Some(hex::encode(hash)),
                _ => None,
            },
            round: round as i32,
            uploader: &self.uploader,
        }
    }
}

impl Store {
    /// Whether a listed map other than `except` has this puzzle.
    pub(crate) async fn is_taken(&self, puzzle: &Puzzle, except: Option<i64>) -> Result<bool> {
        let query = sqlx::query_scalar(
            "SELECT EXISTS (SELECT 1 FROM maps WHERE puzzle_hash = unhex(?) AND id IS NOT ?)",
        );
        let query = query.bind(&puzzle.hash).bind(except);
        Ok(query.fetch_one(&self.readers).await?)
    }

    /// Stores a map, its job and its receipt, or none of them. `uploader` is the key by which jobs are
    /// shared fairly.
    pub(crate) async fn insert_map(
        &self,
        map: NewMap,
        owner: Owner,
        uploader: String,
        receipt: Option<Receipt>,
    ) -> Result<Inserted> {
        self.intake
            .store(Upload {
                map,
                owner,
                uploader,
                receipt,
            })
            .await
    }

    /// As [`Store::insert_map`] for each, in one transaction.
    pub(crate) async fn insert_maps(
        &self,
        maps: Vec<NewMap>,
        owner: Owner,
        uploader: String,
    ) -> Result<Vec<Inserted>> {
        let uploads = Upload::each(maps, owner, &uploader);
        self.write(move |db| Box::pin(async move { insert(db, &uploads).await }))
            .await
    }
}

/// Says what became of each. Of two public maps with the same puzzle, the first is stored. A private
/// map is never a duplicate, and has none.
pub(super) async fn insert(
    db: &mut SqliteConnection,
    uploads: &[Upload],
) -> sqlx::Result<Vec<Inserted>> {
    let hashes: Vec<_> = uploads
        .iter()
        .map(|upload| &upload.map.puzzle.hash)
        .collect();
    let known = sqlx::query_as(KNOWN).bind(to_json(&hashes)?);
    let mut ids: HashMap<Option<String>, i64> =
        known.fetch_all(&mut *db).await?.into_iter().collect();
    let last_id = ids.remove(&None).unwrap_or(0);

    let (mut new, mut existing_ids) = (Vec::new(), Vec::new());
    for upload in uploads {
        let next_id = last_id + 1 + new.len() as i64;
        let id = match upload.map.visibility {
            Visibility::Private => next_id,
            Visibility::Public => *ids
                .entry(Some(upload.map.puzzle.hash.clone()))
                .or_insert(next_id),
        };
        if id == next_id {
            new.push((id, upload));
        }
        existing_ids.push((id != next_id).then_some(id));
    }

    let rows: Vec<_> = new.iter().map(|(id, upload)| upload.row(*id)).collect();
    sqlx::query(INSERT)
        .bind(to_json(&rows)?)
        .execute(&mut *db)
        .await?;
    let kept = new
        .iter()
        .filter_map(|(id, upload)| Some((upload.receipt.as_ref()?, id)));
    receipts::keep(db, &Vec::from_iter(kept)).await?;
    for (id, upload) in new {
        if let Some(solved) = &upload.map.solution {
            bests::offer_solution(db, id, solved).await?;
        }
    }
    let stored: Vec<Map> = sqlx::query(STORED)
        .bind(last_id)
        .try_map(|row| read(row).map(|WithKey(map)| map))
        .fetch_all(&mut *db)
        .await?;
    maps::index(db, &stored).await?;

    let mut stored = stored.into_iter().map(|map| Inserted::New(Box::new(map)));
    let outcome = |existing_id| match existing_id {
        Some(existing_id) => Ok(Inserted::Duplicate { existing_id }),
        None => stored.next().ok_or(sqlx::Error::RowNotFound),
    };
    existing_ids.into_iter().map(outcome).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::store::fixtures::{add, corridor, new_store};

    #[tokio::test]
    async fn uploads_that_arrive_together_each_get_their_own_answer() {
        let (store, _folder) = new_store().await;
        add(&store, corridor(1), "").await;
        let deleted = add(&store, corridor(2), "").await;
        store.delete_map(deleted, |_| true).await.unwrap();
        // On this one thread, all are queued before any is stored.
        let uploads = [3, 1, 4, 3, 2].map(|length| {
            let mut map = corridor(length);
            map.tags = vec![format!("\0\"{length}")];
            store.insert_map(
                map,
                Owner::EditToken([length as u8; 32]),
                String::new(),
                None,
            )
        });
        let answers = futures_util::future::join_all(uploads).await;
        let answers = answers.into_iter().map(|answer| match answer.unwrap() {
            Inserted::New(map) => format!("{} is {} wide, {:?}", map.id, map.width, map.tags),
            Inserted::Duplicate { existing_id } => format!("see {existing_id}"),
        });
        let expected = [
            r#"3 is 6 wide, ["\0\"3"]"#,
            "see 1",
            r#"4 is 7 wide, ["\0\"4"]"#,
            "see 3",
            r#"5 is 5 wide, ["\0\"2"]"#,
        ];
        assert_eq!(answers.collect::<Vec<_>>(), expected);
        let owned = sqlx::query_as(
            "SELECT map_id, unicode(hash) FROM tokens JOIN jobs USING (map_id) ORDER BY map_id",
        );
        let owned: Vec<(i64, i64)> = owned.fetch_all(&store.readers).await.unwrap();
        assert_eq!(owned, [(3, 3), (4, 4), (5, 2)]);
        assert_eq!(store.unverified(), 4);
    }
}
