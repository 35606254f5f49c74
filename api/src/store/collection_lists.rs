//! Listing and searching collections.

use sokoban_wire::Collection;
use sqlx::SqliteConnection;

use super::collection_columns::{count_private, is_shown, select_collections, select_remarks};
use super::{Result, Search, Slice, Store, Window, collections, words};

pub(super) const ALL: &str = select_collections!(ids 4, open "FALSE",
    "collections INDEXED BY public_collections
     WHERE share_key IS NULL AND id < ? ORDER BY id DESC LIMIT +?");

pub(super) const BY_AUTHOR: &str = select_collections!(ids 4, open "FALSE",
    "collections WHERE author_id = (SELECT id FROM users WHERE name = ?)
     AND share_key IS NULL AND id < ? ORDER BY id DESC LIMIT +?");

pub(super) const FOUND: &str = select_collections!(ids 4, open "FALSE",
    "collection_search CROSS JOIN collections ON id = collection_search.rowid
     WHERE collection_search MATCH ?1 AND collection_search.rowid < ?3 AND share_key IS NULL
         AND (?2 IS NULL OR author_id = (SELECT id FROM users WHERE name = ?2))
     ORDER BY collection_search.rowid DESC LIMIT +?4");

pub(super) const PRIVATE: &str = select_collections!(ids 4, open "TRUE",
    "collections WHERE author_id = ? AND share_key IS NOT NULL AND id < ?
     ORDER BY id DESC LIMIT +?");

impl Store {
    /// The public ones, the newest first.
    pub(crate) async fn collections(
        &self,
        search: Option<&Search>,
        author: Option<&str>,
        window: Window,
    ) -> Result<Slice<Collection>> {
        let query = match (search, author) {
            (Some(search), _) if search.is_empty() => return Ok(window.slice([])),
            (Some(search), _) => {
                let query = sqlx::query_as(FOUND).bind(search.exact_expression());
                query.bind(author)
            }
            (None, Some(name)) => sqlx::query_as(BY_AUTHOR).bind(name),
            (None, None) => sqlx::query_as(ALL),
        };
        window.descend(query, &self.readers).await
    }

    /// With their share keys, the newest first.
    pub(crate) async fn private_collections(
        &self,
        user_id: i64,
        window: Window,
    ) -> Result<Slice<Collection>> {
        let query = sqlx::query_as(PRIVATE).bind(user_id);
        window.descend(query, &self.readers).await
    }

    /// Indexes the collections that were stored before they could be searched.
    pub(super) async fn index_older_collections(&self) -> Result<()> {
        let query = sqlx::query_scalar(
            "SELECT id FROM collections WHERE id > coalesce(
                 (SELECT rowid FROM collection_search ORDER BY rowid DESC LIMIT 1), 0)",
        );
        let older: Vec<i64> = query.fetch_all(&self.readers).await?;
        if older.is_empty() {
            return Ok(());
        }
        self.write(move |db| {
            Box::pin(async move {
                for id in older {
                    collections::reindex(db, id).await?;
                }
                Ok(())
            })
        })
        .await
    }
}

pub(super) async fn index(db: &mut SqliteConnection, collection: &Collection) -> sqlx::Result<()> {
    let texts = [&collection.title, &collection.description].into_iter();
    let texts = texts.chain(&collection.author).chain(&collection.designer);
    let query = sqlx::query("REPLACE INTO collection_search (rowid, words) VALUES (?, ?)");
    let query = query.bind(collection.id as i64);
    let query = query.bind(words::index_text(texts.map(String::as_str)));
    query.execute(db).await.map(drop)
}
