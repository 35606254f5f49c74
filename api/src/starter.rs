//! The maps that a new service starts with.

use sokoban_engine::Level;
use sokoban_starter::{DESCRIPTION, TITLE};
use sokoban_wire::Visibility;

use crate::store::{NewCollection, NewMap, Puzzle, Store};

const DESIGNER: &str = "my_sokoban";

/// Stores them, to be verified like any other, unless the database has ever held a map.
pub(crate) async fn seed(store: &Store) -> anyhow::Result<()> {
    let first = sokoban_starter::MAPS.iter();
    let first = first.map(|it| map(&it.level(), it.title, it.description));
    let first = (collection(TITLE, DESCRIPTION), first.collect());

    let file = sokoban_starter::second_set();
    let mut maps = Vec::new();
    for entry in &file.entries {
        let title = entry.title().unwrap_or_default();
        maps.push(map(&entry.level()?, title, entry.notes()));
    }
    let second = (
        collection(&file.title.unwrap_or_default(), &file.notes),
        maps,
    );

    if store.seed(vec![first, second]).await? {
        tracing::info!("stored the starter maps");
    }
    Ok(())
}

fn map(level: &Level, title: &str, description: &str) -> NewMap {
    NewMap {
        puzzle: Puzzle::new(level),
        title: title.to_owned(),
        description: description.to_owned(),
        tags: vec!["starter".to_owned()],
        designer: Some(DESIGNER.to_owned()),
        solution: None,
        visibility: Visibility::Public,
        solution_hidden_until: None,
    }
}

fn collection(title: &str, description: &str) -> NewCollection {
    NewCollection {
        title: title.to_owned(),
        description: description.to_owned(),
        designer: Some(DESIGNER.to_owned()),
        ..NewCollection::default()
    }
}
