//! Revisions: new maps that take the place of old ones.

use sokoban_wire::{Deletion, Map};
use sqlx::SqliteConnection;

use super::new_maps::{self, Upload};
use super::{Inserted, NewMap, Owner, Receipt, Result, Store, hiding, maps, visibility};

/// Makes `?2` the revision of `?1`. A private revision of a private map keeps its key, so that the
/// share link still works.
const LINK: &str = "
    UPDATE maps SET revised_by = ?2 WHERE id = ?1;
    UPDATE maps SET revises = ?1, share_key = iif(share_key IS NULL, NULL,
        coalesce((SELECT share_key FROM maps WHERE id = ?1), share_key))
    WHERE id = ?2;
    INSERT INTO imported_maps SELECT ?2, collection_id FROM imported_maps WHERE map_id = ?1";

/// What became of a revision.
pub(crate) enum Revised {
    Stored(Inserted),
    /// The old map has this revision already.
    Already(i64),
    /// The old map has been deleted.
    Gone,
}

impl Store {
    /// Stores `map` as the revision of `old_id`, as [`Store::insert_map`] would store it.
    pub(crate) async fn revise_map(
        &self,
        old_id: i64,
        map: NewMap,
        owner: Owner,
        uploader: String,
        receipt: Option<Receipt>,
    ) -> Result<Revised> {
        let upload = Upload {
            map,
            owner,
            uploader,
            receipt,
        };
        self.write(move |db| Box::pin(revise(db, old_id, upload)))
            .await
    }

    /// As [`Store::revise_map`] for each old id and its revision, in one transaction.
    pub(crate) async fn revise_maps(
        &self,
        revisions: Vec<(i64, NewMap)>,
        owner: Owner,
        uploader: String,
    ) -> Result<Vec<Revised>> {
        let (old_ids, maps): (Vec<_>, _) = revisions.into_iter().unzip();
        let uploads = Upload::each(maps, owner, &uploader);
        self.write(move |db| {
            Box::pin(async move {
                let mut outcomes = Vec::new();
                for (old_id, upload) in old_ids.into_iter().zip(uploads) {
                    outcomes.push(revise(db, old_id, upload).await?);
                }
                Ok(outcomes)
            })
        })
        .await
    }

    /// What deleting this map would do.
    pub(crate) async fn deletion(&self, map: &Map) -> Result<Deletion> {
        let query = sqlx::query_as(
            "SELECT iif(revised_by IS NULL, revises, NULL), (
                 SELECT count(*) FROM collection_maps CROSS JOIN collections ON id = collection_id
                 WHERE map_id = maps.id AND (share_key IS NULL OR author_id = maps.author_id))
             FROM maps WHERE id = ?",
        );
        let row = query.bind(map.id as i64).fetch_optional(&self.readers);
        let (restores, collections) = row.await?.unwrap_or_default();
        Ok(Deletion {
            players: map.solved_by,
            ratings: map.rating.count,
            collections,
            restores,
        })
    }
}

async fn revise(db: &mut SqliteConnection, old_id: i64, upload: Upload) -> sqlx::Result<Revised> {
    let query = sqlx::query_as(
        "SELECT revised_by, (SELECT id FROM maps WHERE puzzle_hash = unhex(?2) AND id != ?1)
         FROM maps WHERE id = ?1",
    );
    let query = query.bind(old_id).bind(&upload.map.puzzle.hash);
    match query.fetch_optional(&mut *db).await? {
        None => return Ok(Revised::Gone),
        Some((Some(revised_by), _)) => return Ok(Revised::Already(revised_by)),
        Some((_, Some(existing_id))) if !upload.map.visibility.is_private() => {
            return Ok(Revised::Stored(Inserted::Duplicate { existing_id }));
        }
        Some(_) => {}
    }
    // This comes first, since the revision may be the same puzzle.
    visibility::unlist(db, &[old_id]).await?;
    let Some(Inserted::New(map)) = new_maps::insert(db, &[upload]).await?.pop() else {
        return Err(sqlx::Error::RowNotFound);
    };
    let id = map.id as i64;
    let link = sqlx::query(LINK).bind(old_id).bind(id);
    link.execute(&mut *db).await?;
    hand_over_places(db, old_id, id).await?;
    if map.solution_hidden_until.is_some() {
        hiding::of_map(db, id, &map.solution_hidden_until).await?;
    }
    let map = maps::fetch(db, id).await?.ok_or(sqlx::Error::RowNotFound)?;
    Ok(Revised::Stored(Inserted::New(Box::new(map))))
}

/// If this is the latest revision of a map, puts the version before in its places, and gives that.
pub(super) async fn give_places_back(
    db: &mut SqliteConnection,
    id: i64,
) -> sqlx::Result<Option<i64>> {
    let query = sqlx::query_scalar(
        "SELECT revises FROM maps WHERE id = ? AND revises IS NOT NULL AND revised_by IS NULL",
    );
    let before = query.bind(id).fetch_optional(&mut *db).await?;
    if let Some(before) = before {
        hand_over_places(db, id, before).await?;
    }
    Ok(before)
}

/// In the collections of their owner, unless one holds both.
async fn hand_over_places(db: &mut SqliteConnection, from: i64, to: i64) -> sqlx::Result<()> {
    let query = sqlx::query(
        "UPDATE OR IGNORE collection_maps SET map_id = ?2 WHERE map_id = ?1
         AND (SELECT author_id FROM collections WHERE id = collection_id)
             = (SELECT author_id FROM maps WHERE id = ?2)",
    );
    query.bind(from).bind(to).execute(db).await.map(drop)
}
