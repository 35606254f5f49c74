//! Maps that were read lately.

use std::sync::Arc;

use quick_cache::Weighter;
use sokoban_wire::Map;

const MAX_BYTES: u64 = 16 << 20;
const EXPECTED_MAPS: usize = 16_384;

/// About what a warning takes, or a tag.
const ITEM_BYTES: usize = 128;

pub(super) type Cache = quick_cache::sync::Cache<i64, Arc<Map>, Bytes>;

pub(super) fn new() -> Cache {
    Cache::with_weighter(EXPECTED_MAPS, MAX_BYTES, Bytes)
}

/// Weighs a map by the memory that it takes.
#[derive(Clone)]
pub(super) struct Bytes;

impl Weighter<i64, Arc<Map>> for Bytes {
    fn weight(&self, _: &i64, map: &Arc<Map>) -> u64 {
        let texts = map.title.len() + map.description.len() + map.grid.len();
        let cells = size_of_val(&map.covered_storages[..]);
        let items = ITEM_BYTES * (map.warnings.len() + map.tags.len());
        (size_of::<Map>() + texts + cells + items) as u64
    }
}

#[cfg(test)]
mod tests {
    use crate::store::fixtures::{add, corridor, new_store};

    #[tokio::test]
    async fn a_map_that_changed_while_it_was_read_is_not_kept() {
        let (store, _folder) = new_store().await;
        let id = add(&store, corridor(1), "").await;
        let (cache, old) = (&store.listeners.cache, store.map(id).await.unwrap());
        assert!(cache.remove(&id).is_some());
        let slot = cache.get_value_or_guard_async(&id).await.unwrap_err();
        store.delete_map(id, |_| true).await.unwrap();
        drop(slot.insert(old.unwrap()));
        assert!(store.map(id).await.unwrap().is_none());
    }
}
