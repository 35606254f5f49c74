//! The collection that an import makes, finds again or brings up to date.

use sokoban_wire::Collection;
use sqlx::{FromRow, SqliteConnection};

use super::{CollectionChange, MapChange, NewCollection, Owner, Result, Store};
use super::{collections, maps, members, to_json};

/// SHA-256 of a file and all that came with it.
pub(crate) type ImportHash = [u8; 32];

/// What a collection remembers of an import.
pub(crate) struct Imprint {
    pub(crate) hash: ImportHash,
    /// The maps that came with it, as far as they are the user's and came with no other.
    pub(crate) map_ids: Vec<u64>,
}

/// A map of a collection, as an import compares it with a level.
#[derive(Clone, FromRow)]
pub(crate) struct Held {
    pub(crate) id: i64,
    pub(crate) hash: String,
    pub(crate) title: String,
    /// It is the owner's, it is the latest version, and no other collection's file brought it.
    pub(crate) editable: bool,
}

impl Store {
    /// The user's newest collection whose last import had this hash.
    pub(crate) async fn collection_of_import(
        &self,
        user_id: i64,
        hash: ImportHash,
    ) -> Result<Option<i64>> {
        let query = sqlx::query_scalar(
            "SELECT max(id) FROM collections INDEXED BY collections_by_import
             WHERE import_hash = ? AND author_id = ?",
        );
        let query = query.bind(&hash[..]).bind(user_id);
        Ok(query.fetch_one(&self.readers).await?)
    }

    /// The maps of a collection that its owner may see, in order.
    pub(crate) async fn held_maps(&self, id: i64) -> Result<Vec<Held>> {
        let query = sqlx::query_as(
            "SELECT maps.id, lower(hex(substr(puzzle_hash, 1, 32))) AS hash, maps.title,
                    maps.author_id IS collections.author_id AND revised_by IS NULL
                        AND coalesce(imported_maps.collection_id, ?1) = ?1 AS editable
             FROM collections CROSS JOIN collection_maps ON collection_maps.collection_id = ?1
             CROSS JOIN maps ON maps.id = collection_maps.map_id
             LEFT JOIN imported_maps ON imported_maps.map_id = maps.id
             WHERE collections.id = ?1 AND (NOT private OR maps.author_id = collections.author_id)
             ORDER BY position",
        );
        Ok(query.bind(id).fetch_all(&self.readers).await?)
    }

    /// The puzzle's hash of each version of these maps, with the id of the map among them. The
    /// earliest versions come first.
    pub(crate) async fn versions_of(&self, ids: &[u64]) -> Result<Vec<(String, i64)>> {
        let query = sqlx::query_as(
            "WITH RECURSIVE versions (id, held_id) AS (
                 SELECT value, value FROM json_each(?) UNION ALL
                 SELECT revises, held_id FROM versions CROSS JOIN maps USING (id))
             SELECT lower(hex(substr(puzzle_hash, 1, 32))), held_id
             FROM versions CROSS JOIN maps USING (id) ORDER BY id = held_id, id",
        );
        Ok(query.bind(to_json(&ids)?).fetch_all(&self.readers).await?)
    }

    /// Replaces the texts of each map, in one transaction.
    pub(crate) async fn change_texts(&self, changes: Vec<(i64, MapChange)>) -> Result<()> {
        self.write(move |db| {
            Box::pin(async move {
                for (id, change) in changes {
                    maps::change_texts(db, id, &change).await?;
                }
                Ok(())
            })
        })
        .await
    }

    /// Stores the collection, unless the user has one with its texts, maps and visibility.
    pub(crate) async fn insert_imported(
        &self,
        collection: NewCollection,
        user_id: i64,
        imprint: Imprint,
    ) -> Result<Collection> {
        self.write(move |db| {
            Box::pin(async move {
                let stored = match twin(db, &collection, user_id).await? {
                    Some(twin) => twin,
                    None => collections::insert(db, &collection, Owner::User(user_id)).await?,
                };
                remember(db, stored.id as i64, &imprint).await?;
                Ok(stored)
            })
        })
        .await
    }

    /// Gives a collection these texts, and the maps and remarks of `contents`, unless it has gone.
    pub(crate) async fn update_imported(
        &self,
        id: i64,
        texts: CollectionChange,
        contents: NewCollection,
        imprint: Imprint,
    ) -> Result<Option<Collection>> {
        self.write(move |db| {
            Box::pin(async move {
                if collections::fetch(&mut *db, id).await?.is_none() {
                    return Ok(None);
                }
                collections::change_texts(db, id, &texts).await?;
                members::note_changes(db, id, &contents.members).await?;
                collections::set_contents(db, id, &contents).await?;
                remember(db, id, &imprint).await?;
                collections::reindex(db, id).await
            })
        })
        .await
    }
}

/// It finds the same levels in a file with other line ends, or one that an earlier release imported.
async fn twin(
    db: &mut SqliteConnection,
    collection: &NewCollection,
    user_id: i64,
) -> sqlx::Result<Option<Collection>> {
    let ids: Vec<_> = collection.members.iter().map(|&(id, _)| id).collect();
    let query = sqlx::query_scalar(
        "SELECT id FROM collections
         WHERE author_id = ? AND (title, description, designer) IS (?, ?, ?)
             AND (share_key IS NOT NULL) = ? AND maps = ?
             AND (SELECT json_group_array(map_id ORDER BY position) FROM collection_maps
                  WHERE collection_id = id) = ?
         ORDER BY id DESC LIMIT 1",
    );
    let query = query.bind(user_id).bind(&collection.title);
    let query = query
        .bind(&collection.description)
        .bind(&collection.designer);
    let query = query.bind(collection.visibility.is_private());
    let query = query.bind(ids.len() as i64).bind(to_json(&ids)?);
    match query.fetch_optional(&mut *db).await? {
        Some(id) => collections::fetch(db, id).await,
        None => Ok(None),
    }
}

async fn remember(db: &mut SqliteConnection, id: i64, imprint: &Imprint) -> sqlx::Result<()> {
    let query = sqlx::query(
        "UPDATE collections SET import_hash = ?2 WHERE id = ?1;
         INSERT OR IGNORE INTO imported_maps
         SELECT maps.id, ?1 FROM json_each(?3) CROSS JOIN maps ON maps.id = value
         WHERE author_id = (SELECT author_id FROM collections WHERE id = ?1)",
    );
    let query = query.bind(id).bind(&imprint.hash[..]);
    let query = query.bind(to_json(&imprint.map_ids)?);
    query.execute(db).await.map(drop)
}
