//! Stores and maps for this crate's tests.

use std::path::Path;

use sokoban_engine::Level;
use sokoban_wire::Visibility;
use sqlx::migrate::Migrator;
use tempfile::TempDir;

use super::{Inserted, NewMap, Owner, Puzzle, Store};

pub(crate) async fn new_store() -> (Store, TempDir) {
    let migrations = Path::new(env!("CARGO_MANIFEST_DIR")).join("../migrations");
    let migrations = Migrator::new(migrations).await.unwrap();
    let folder = TempDir::new().unwrap();
    let store = Store::open(&folder.path().join("test.db"), &migrations).await;
    (store.unwrap(), folder)
}

/// A distinct puzzle for each length.
pub(crate) fn corridor(length: usize) -> NewMap {
    map(&format!("PX{}O\n", " ".repeat(length)))
}

pub(crate) fn map(grid: &str) -> NewMap {
    NewMap {
        puzzle: Puzzle::new(&Level::from_xop(grid).unwrap()),
        title: String::new(),
        description: String::new(),
        tags: Vec::new(),
        designer: None,
        solution: None,
        visibility: Visibility::Public,
        solution_hidden_until: None,
    }
}

pub(crate) async fn add(store: &Store, map: NewMap, uploader: &str) -> i64 {
    let inserted = store.insert_map(map, Owner::Service, uploader.to_owned(), None);
    match inserted.await.unwrap() {
        Inserted::New(map) => map.id as i64,
        Inserted::Duplicate { .. } => panic!("the map is stored already"),
    }
}
