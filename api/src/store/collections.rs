//! Ordered sets of maps.

use std::collections::{HashMap, HashSet};

use sokoban_wire::{Collection, Map, Remark, Visibility};
use sqlx::{SqliteConnection, SqliteExecutor};

use super::collection_columns::{count_private, is_shown, select_collections, select_remarks};
use super::hiding;
use super::maps::{join_map, map_columns};
use super::new_maps::{self, Upload};
use super::rows::read;
use super::slice::Keyed;
use super::visibility::{self, new_key};
use super::{Inserted, NewMap, Owner, Receipt, Refusal, Result, Slice, Store, Window};
use super::{collection_lists, receipts, to_json};
use crate::fields::Hiding;

pub(super) const MEMBERS: &str = concat!(
    "SELECT position AS key, ",
    map_columns!(),
    " FROM collection_maps",
    join_map!("collection_maps.map_id"),
    "WHERE collection_id = ?1 AND position > ?3 AND (NOT private OR
         ?2 AND maps.author_id = (SELECT author_id FROM collections WHERE id = ?1))
     ORDER BY position LIMIT +?4"
);

/// Which of a collection's maps are shown.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Scope {
    Public,
    /// Also the private maps of its owner.
    Owners,
}

#[derive(Default)]
pub(crate) struct NewCollection {
    pub(crate) title: String,
    pub(crate) description: String,
    pub(crate) designer: Option<String>,
    /// A map that is named twice keeps its first place, and one that has gone is left out.
    pub(crate) members: Vec<Member>,
    pub(crate) missing: Vec<Remark>,
    pub(crate) replaced: Vec<Remark>,
    pub(crate) visibility: Visibility,
}

/// A map's id and, in an imported collection, its level number in the file.
pub(crate) type Member = (u64, Option<usize>);

/// The fields to replace.
#[derive(Default)]
pub(crate) struct CollectionChange {
    pub(crate) title: Option<String>,
    pub(crate) description: Option<String>,
    /// Empty text leaves no designer.
    pub(crate) designer: Option<String>,
    pub(crate) map_ids: Option<Vec<i64>>,
    pub(crate) visibility: Option<Visibility>,
    /// For its owner's maps.
    pub(crate) solution_hidden_until: Hiding,
}

impl Store {
    pub(crate) async fn insert_collection(
        &self,
        collection: NewCollection,
        owner: Owner,
        receipt: Option<Receipt>,
    ) -> Result<Collection> {
        self.write(move |db| {
            Box::pin(async move {
                let stored = insert(db, &collection, owner).await?;
                let kept = receipt.as_ref().map(|receipt| (receipt, stored.id));
                receipts::keep(db, kept.as_slice()).await?;
                Ok(stored)
            })
        })
        .await
    }

    /// Stores the service's own collections with their maps, unless a map has ever been stored.
    pub(crate) async fn seed(&self, sets: Vec<(NewCollection, Vec<NewMap>)>) -> Result<bool> {
        self.write(move |db| {
            Box::pin(async move {
                let used = sqlx::query("SELECT 1 FROM sqlite_sequence WHERE name = 'maps'");
                if used.fetch_optional(&mut *db).await?.is_some() {
                    return Ok(false);
                }
                for (mut collection, maps) in sets {
                    let uploads = Upload::each(maps, Owner::Service, "");
                    for inserted in new_maps::insert(db, &uploads).await? {
                        if let Inserted::New(map) = inserted {
                            collection.members.push((map.id, None));
                        }
                    }
                    insert(db, &collection, Owner::Service).await?;
                }
                Ok(true)
            })
        })
        .await
    }

    pub(crate) async fn change_collection(
        &self,
        id: i64,
        change: CollectionChange,
        test: impl FnOnce(&Collection) -> bool + Send + 'static,
    ) -> Result<std::result::Result<Collection, Refusal>> {
        self.write(move |db| {
            Box::pin(async move {
                let Some(old) = fetch(&mut *db, id).await?.filter(test) else {
                    return Ok(Err(Refusal::Outdated));
                };
                if let Some(wanted) = change.visibility.filter(|&new| new != old.visibility) {
                    let held = old.map_ids.iter().map(|&id| id as i64).collect();
                    let members = change.map_ids.as_ref().unwrap_or(&held);
                    let set = visibility::set_for_collection(db, id, members, wanted);
                    if let Err(refusal) = set.await? {
                        return Ok(Err(refusal));
                    }
                }
                change_texts(db, id, &change).await?;
                if let Some(map_ids) = &change.map_ids {
                    change_members(db, id, map_ids).await?;
                }
                if let Some(until) = &change.solution_hidden_until {
                    hiding::in_collection(db, id, until).await?;
                }
                Ok(reindex(db, id).await?.ok_or(Refusal::Outdated))
            })
        })
        .await
    }

    /// Its maps stay. Gives false if it has gone or fails `test`.
    pub(crate) async fn delete_collection(
        &self,
        id: i64,
        test: impl FnOnce(&Collection) -> bool + Send + 'static,
    ) -> Result<bool> {
        self.write(move |db| {
            Box::pin(async move {
                if !fetch(&mut *db, id).await?.is_some_and(|old| test(&old)) {
                    return Ok(false);
                }
                let query = sqlx::query("DELETE FROM collections WHERE id = ?");
                query.bind(id).execute(db).await.map(|_| true)
            })
        })
        .await
    }

    /// Private or not, and with its share key. A request goes through [`crate::access`] instead.
    pub(crate) async fn collection(&self, id: i64, scope: Scope) -> Result<Option<Collection>> {
        Ok(fetch_in(&self.readers, id, scope).await?)
    }

    pub(crate) async fn starter_collection_id(&self) -> Result<Option<u64>> {
        let query = sqlx::query_scalar("SELECT id FROM collections WHERE starter ORDER BY id");
        Ok(query.fetch_optional(&self.readers).await?)
    }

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
}

pub(super) async fn insert(
    db: &mut SqliteConnection,
    collection: &NewCollection,
    owner: Owner,
) -> sqlx::Result<Collection> {
    let id = sqlx::query(concat!(
        "INSERT INTO collections (starter, author_id, title, description, designer, share_key)
         VALUES (?, ?, ?, ?, ?, iif(?, ",
        new_key!(),
        ", NULL))"
    ))
    .bind(matches!(owner, Owner::Service))
    .bind(owner.user_id())
    .bind(&collection.title)
    .bind(&collection.description)
    .bind(&collection.designer)
    .bind(collection.visibility.is_private())
    .execute(&mut *db)
    .await?
    .last_insert_rowid();
    if let Owner::EditToken(hash) = owner {
        let token = sqlx::query("INSERT INTO tokens (hash, collection_id) VALUES (?, ?)");
        token.bind(&hash[..]).bind(id).execute(&mut *db).await?;
    }
    set_contents(db, id, collection).await?;
    reindex(db, id).await?.ok_or(sqlx::Error::RowNotFound)
}

/// Replaces the members and the remarks.
pub(super) async fn set_contents(
    db: &mut SqliteConnection,
    id: i64,
    collection: &NewCollection,
) -> sqlx::Result<()> {
    set_members(db, id, &collection.members).await?;
    let outdated = sqlx::query("DELETE FROM collection_remarks WHERE collection_id = ?");
    outdated.bind(id).execute(&mut *db).await?;
    for (kind, remarks) in [
        ("missing", &collection.missing),
        ("replaced", &collection.replaced),
    ] {
        let query = sqlx::query(
            "INSERT INTO collection_remarks
             SELECT ?, value ->> 'level', ?, value ->> 'title', value ->> 'reason' FROM json_each(?)",
        );
        query
            .bind(id)
            .bind(kind)
            .bind(to_json(remarks)?)
            .execute(&mut *db)
            .await?;
    }
    Ok(())
}

/// Replaces the texts that `change` gives.
pub(super) async fn change_texts(
    db: &mut SqliteConnection,
    id: i64,
    change: &CollectionChange,
) -> sqlx::Result<()> {
    let update = sqlx::query(
        "UPDATE collections SET title = coalesce(?, title), description = coalesce(?, description),
             designer = nullif(coalesce(?, designer), '')
         WHERE id = ?",
    );
    let update = update.bind(&change.title).bind(&change.description);
    let update = update.bind(&change.designer).bind(id);
    update.execute(db).await.map(drop)
}

/// Gives the collection as it is now, and replaces its words in the index.
pub(super) async fn reindex(
    db: &mut SqliteConnection,
    id: i64,
) -> sqlx::Result<Option<Collection>> {
    let collection = fetch(&mut *db, id).await?;
    if let Some(collection) = &collection {
        collection_lists::index(db, collection).await?;
    }
    Ok(collection)
}

async fn set_members(db: &mut SqliteConnection, id: i64, members: &[Member]) -> sqlx::Result<()> {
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
async fn change_members(db: &mut SqliteConnection, id: i64, map_ids: &[i64]) -> sqlx::Result<()> {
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
    set_members(db, id, &members).await?;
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

/// As its owner sees it.
pub(super) async fn fetch(
    db: impl SqliteExecutor<'_>,
    id: i64,
) -> sqlx::Result<Option<Collection>> {
    fetch_in(db, id, Scope::Owners).await
}

async fn fetch_in(
    db: impl SqliteExecutor<'_>,
    id: i64,
    scope: Scope,
) -> sqlx::Result<Option<Collection>> {
    let query = sqlx::query(select_collections!(ids "-1", open "?2", "collections WHERE id = ?1"));
    let query = query.bind(id).bind(scope == Scope::Owners);
    query.try_map(read).fetch_optional(db).await
}
