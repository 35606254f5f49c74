//! Ordered sets of maps.

use sokoban_wire::{Collection, Remark, Visibility};
use sqlx::{SqliteConnection, SqliteExecutor};

use super::collection_columns::{count_private, is_shown, select_collections, select_remarks};
use super::hiding;
use super::members::{self, Member};
use super::new_maps::{self, Upload};
use super::rows::read;
use super::visibility::{self, new_key};
use super::{Inserted, NewMap, Owner, Receipt, Refusal, Result, Store};
use super::{collection_lists, receipts, to_json};
use crate::fields::Hiding;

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
                    members::change(db, id, map_ids).await?;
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
    members::set(db, id, &collection.members).await?;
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
