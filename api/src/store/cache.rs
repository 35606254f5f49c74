//! Maps that were read lately. Each id has one slot, which it shares with others.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use sokoban_wire::Map;

const SLOTS: usize = 16_384;

/// Larger maps are not kept, which bounds the cache's memory.
const MAX_BYTES: usize = 2048;

/// About what a warning takes, or a tag.
const ITEM_BYTES: usize = 128;

pub(super) struct Cache(Vec<Mutex<Slot>>);

#[derive(Default)]
struct Slot {
    changes: u64,
    map: Option<Arc<Map>>,
}

/// The state of a slot before the database was read.
pub(super) struct Miss(u64);

impl Default for Cache {
    fn default() -> Self {
        Self((0..SLOTS).map(|_| Mutex::default()).collect())
    }
}

impl Cache {
    pub(super) fn get(&self, id: i64) -> Result<Arc<Map>, Miss> {
        let slot = self.slot(id);
        let map = slot.map.as_ref().filter(|map| map.id as i64 == id);
        map.cloned().ok_or(Miss(slot.changes))
    }

    /// Keeps the map, unless it may have changed while it was being read.
    pub(super) fn fill(&self, miss: &Miss, map: &Arc<Map>) {
        let texts = map.title.len()
            + map.description.len()
            + map.grid.len()
            + size_of_val(&map.covered_storages[..]);
        let bytes = texts + ITEM_BYTES * (map.warnings.len() + map.tags.len());
        let mut slot = self.slot(map.id as i64);
        if slot.changes == miss.0 && bytes <= MAX_BYTES {
            slot.map = Some(map.clone());
        }
    }

    pub(super) fn forget(&self, id: i64) {
        let mut slot = self.slot(id);
        slot.changes += 1;
        slot.map.take_if(|map| map.id as i64 == id);
    }

    fn slot(&self, id: i64) -> MutexGuard<'_, Slot> {
        let slot = &self.0[id as usize % SLOTS];
        slot.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::store::fixtures::{add, corridor, new_store};

    #[tokio::test]
    async fn a_map_that_changed_while_it_was_read_is_not_kept() {
        let (store, _folder) = new_store().await;
        let id = add(&store, corridor(1), "").await;
        let map = store.map(id).await.unwrap().unwrap();
        let cache = Cache::default();
        let miss = cache.get(id).unwrap_err();
        cache.forget(id);
        cache.fill(&miss, &map);
        cache.fill(&cache.get(id).unwrap_err(), &map);
        assert!(cache.get(id).is_ok());
        assert!(cache.get(id + SLOTS as i64).is_err());
    }
}
