//! The maps that a new service starts with.

use crate::store::{NewCollection, NewMap, Puzzle, Store};

/// Stores them, to be verified like any other, unless the database has ever held a map.
pub(crate) async fn seed(store: &Store) -> anyhow::Result<()> {
    let maps = sokoban_starter::MAPS.iter().map(|map| NewMap {
        puzzle: Puzzle::new(map.grid.to_owned(), &map.level()),
        title: map.title.to_owned(),
        description: map.description.to_owned(),
        tags: vec!["starter".to_owned()],
        designer: Some("my_sokoban".to_owned()),
        solution: None,
    });
    let collection = NewCollection {
        title: sokoban_starter::TITLE.to_owned(),
        description: sokoban_starter::DESCRIPTION.to_owned(),
        map_ids: Vec::new(),
    };
    if store.seed(collection, maps.collect()).await? {
        tracing::info!("stored the starter maps");
    }
    Ok(())
}
