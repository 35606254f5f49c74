//! The maps that a new service starts with.

use sokoban_wire::Visibility;

use crate::store::{NewCollection, NewMap, Puzzle, Store};

const DESIGNER: &str = "my_sokoban";

/// Stores them, to be verified like any other, unless the database has ever held a map.
pub(crate) async fn seed(store: &Store) -> anyhow::Result<()> {
    let maps = sokoban_starter::MAPS.iter().map(|map| NewMap {
        puzzle: Puzzle::new(&map.level()),
        title: map.title.to_owned(),
        description: map.description.to_owned(),
        tags: vec!["starter".to_owned()],
        designer: Some(DESIGNER.to_owned()),
        solution: None,
        visibility: Visibility::Public,
    });
    let collection = NewCollection {
        title: sokoban_starter::TITLE.to_owned(),
        description: sokoban_starter::DESCRIPTION.to_owned(),
        designer: Some(DESIGNER.to_owned()),
        ..NewCollection::default()
    };
    if store.seed(collection, maps.collect()).await? {
        tracing::info!("stored the starter maps");
    }
    Ok(())
}
