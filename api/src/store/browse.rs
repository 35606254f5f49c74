//! Lists of maps. A page starts from a key on an index, so a deep one costs no more than the first.

use sqlx::QueryBuilder;

use super::Store;
use super::maps::select_maps;
use crate::model::{Map, Status};

/// Which maps to list.
pub(crate) struct Filter {
    pub(crate) status: Option<Status>,
    /// The last id of the page before.
    pub(crate) before_id: Option<i64>,
}

impl Store {
    /// Newest first.
    pub(crate) async fn browse(&self, filter: &Filter, limit: u32) -> sqlx::Result<Vec<Map>> {
        let mut query = QueryBuilder::new(concat!(select_maps!(), " WHERE TRUE"));
        if let Some(status) = filter.status {
            query.push(" AND status = ").push_bind(status);
        }
        if let Some(id) = filter.before_id {
            query.push(" AND maps.id < ").push_bind(id);
        }
        query.push(" ORDER BY maps.id DESC LIMIT ").push_bind(limit);
        query.build_query_as().fetch_all(&self.readers).await
    }
}
