//! Until when maps' solutions are hidden. A change also applies to a map's earlier versions, whose
//! solutions would give its own away.

use sqlx::SqliteConnection;

use super::{Result, Store};

/// The maps of collection `?1` that belong to its owner.
macro_rules! owners_maps {
    () => {
        "SELECT map_id FROM collections
         CROSS JOIN collection_maps ON collection_id = collections.id
         CROSS JOIN maps ON maps.id = map_id
         WHERE collections.id = ?1 AND maps.author_id = collections.author_id"
    };
}

macro_rules! hide {
    ($maps:expr) => {
        concat!(
            "WITH RECURSIVE versions (id) AS (",
            $maps,
            " UNION SELECT revises FROM versions CROSS JOIN maps USING (id))
             UPDATE map_texts SET solution_hidden_until = ?2
             WHERE map_id IN versions AND solution_hidden_until IS NOT ?2"
        )
    };
}

impl Store {
    pub(crate) async fn hide_in_collection(&self, id: i64, until: Option<String>) -> Result<()> {
        self.write(move |db| Box::pin(async move { in_collection(db, id, &until).await }))
            .await
    }

    /// If all the owner's maps in a collection have such a time, the earliest.
    pub(crate) async fn all_hidden_until(&self, collection_id: i64) -> Result<Option<String>> {
        let query = sqlx::query_scalar(concat!(
            "SELECT nullif(min(coalesce(solution_hidden_until, '')), '') FROM map_texts
             WHERE map_id IN (",
            owners_maps!(),
            ")"
        ));
        Ok(query.bind(collection_id).fetch_one(&self.readers).await?)
    }
}

pub(super) async fn of_map(
    db: &mut SqliteConnection,
    id: i64,
    until: &Option<String>,
) -> sqlx::Result<()> {
    let query = sqlx::query(hide!("SELECT ?1")).bind(id).bind(until);
    query.execute(db).await.map(drop)
}

pub(super) async fn in_collection(
    db: &mut SqliteConnection,
    id: i64,
    until: &Option<String>,
) -> sqlx::Result<()> {
    let query = sqlx::query(hide!(owners_maps!())).bind(id).bind(until);
    query.execute(db).await.map(drop)
}
