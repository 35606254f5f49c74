//! Bringing a collection in line with a new version of its file.

use std::collections::{HashMap, HashSet};

use sokoban_wire::{Collection, Map};

use super::levels::{Batch, Candidate};
use super::pairing::{Drawn, Pairs};
use crate::app::App;
use crate::problem::Problem;
use crate::store::{CollectionChange, Held, MapChange, NewCollection, NewMap};

/// The most grids, in bytes, that are read to compare them with changed levels.
const MAX_GRID_BYTES: usize = 8 << 20;

/// The map that each level stands for, by the level's number. Gives `batches` back.
pub(super) async fn pair(
    app: &App,
    collection: &Collection,
    batches: Vec<Batch>,
) -> Result<(HashMap<usize, Held>, Vec<Batch>), Problem> {
    let held = app.store.held_maps(collection.id as i64).await?;
    let mut pairs = Pairs::by_puzzle_and_title(&drawn(&batches).1, &held);
    let (mut grids, mut bytes) = (HashMap::new(), 0);
    for index in pairs.spare_maps(&held) {
        if bytes < MAX_GRID_BYTES
            && let Some(map) = app.store.map(held[index].id).await?
        {
            bytes += map.grid.len();
            grids.insert(index, map.grid.clone());
        }
    }
    let compare = move || {
        let (numbers, levels) = drawn(&batches);
        pairs.add_by_place_and_board(&levels, &held, &grids);
        let paired = numbers.into_iter().zip(pairs.0);
        let paired = paired.filter_map(|(number, map)| Some((number, held[map?].clone())));
        (paired.collect(), batches)
    };
    Ok(app.cpu.run(compare).await?)
}

/// The first level of each puzzle, and their numbers.
fn drawn(batches: &[Batch]) -> (Vec<usize>, Vec<Drawn<'_>>) {
    let mut seen = HashSet::new();
    let levels = batches.iter().flat_map(|batch| &batch.candidates);
    levels
        .filter(|level| seen.insert(&level.map.puzzle.hash))
        .map(|level| {
            let drawn = Drawn {
                hash: &level.map.puzzle.hash,
                title: level.is_titled.then_some(&level.map.title),
                grid: &level.map.puzzle.grid,
            };
            (level.report.level, drawn)
        })
        .unzip()
}

/// Gives a level what its file leaves out, and takes out what an export of its map would have added.
pub(super) fn inherit(level: &mut Candidate, old: &Map) {
    let map = &mut level.map;
    let is_numbered = |title: &str| {
        let parts = title.split_once(". ");
        parts.is_some_and(|(number, rest)| number.parse::<usize>().is_ok() && rest == old.title)
    };
    let keeps_title = match level.is_titled {
        true => is_numbered(&map.title),
        // A title that ends in a number was probably made from the level's place, and follows it.
        false => !old.title.ends_with(|last: char| last.is_ascii_digit()),
    };
    if keeps_title {
        map.title.clone_from(&old.title);
    }
    let (author, notes) = old.author_and_notes();
    if map.designer.as_ref().is_none_or(|name| name == author) {
        map.designer.clone_from(&old.designer);
    }
    if map.description.is_empty() || map.description == notes.trim() {
        map.description.clone_from(&old.description);
    }
    if map.tags.is_empty() {
        map.tags.clone_from(&old.tags);
    }
    map.visibility = old.visibility;
    map.solution_hidden_until = old
        .solution_hidden_until
        .clone()
        .max(map.solution_hidden_until.take());
    level.report.title = Some(map.title.clone());
    level.original.designer.clone_from(&map.designer);
}

/// Gives nothing if `old` has these texts already.
pub(super) fn changed_texts(new: NewMap, old: &Map) -> Option<MapChange> {
    let is_same = (&new.title, &new.description, &new.designer, &new.tags)
        == (&old.title, &old.description, &old.designer, &old.tags);
    (!is_same).then_some(MapChange {
        title: Some(new.title),
        description: Some(new.description),
        designer: new.designer,
        tags: Some(new.tags),
        visibility: None,
        solution_hidden_until: None,
    })
}

/// A collection's texts as its file gives them. What the file leaves out stays.
pub(super) fn collection_texts(new: &NewCollection, old: &Collection) -> CollectionChange {
    // An export adds its own lines to the notes, beginning with one of these.
    let credits = [("Designed", &old.designer), ("Uploaded", &old.author)];
    let credits = credits.map(|(verb, name)| Some(format!("{verb} by {}", name.as_ref()?)));
    let is_credit = |line: &str| {
        let line = line.strip_prefix("Note: ").unwrap_or(line);
        credits.iter().flatten().any(|credit| credit == line)
    };
    let own_lines = new.description.lines().take_while(|line| !is_credit(line));
    let description = Vec::from_iter(own_lines).join("\n");
    let description = description.trim_end();
    let designer = new.designer.clone();
    CollectionChange {
        title: Some(new.title.clone()),
        description: (!description.is_empty()).then(|| description.to_owned()),
        designer: designer.filter(|name| Some(name) != old.author.as_ref()),
        ..CollectionChange::default()
    }
}
