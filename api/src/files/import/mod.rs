//! Storing every level of a file, and a collection of them.

mod duplicates;
mod levels;

use std::collections::HashMap;

use sokoban_wire::{Import, Remark, Skipped};

use super::Submission;
use crate::app::App;
use crate::problem::Problem;
use crate::store::{Inserted, Owner, User};
use duplicates::Duplicate;
use levels::Levels;

/// Each batch is a write of its own, so that other writes get their turn. An import that fails
/// halfway can be sent again: its stored levels then take their places as duplicates.
pub(crate) async fn store(
    app: &App,
    user: &User,
    submission: Submission,
    exact: bool,
) -> Result<Import, Problem> {
    let read = move || Levels::read(&submission, exact);
    let (mut levels, mut collection) = app.cpu.run(read).await??;
    let owner = Owner::User(user.id);
    let mut import = Import::default();
    // For each map of the collection, the number of the first level that it stands for.
    let mut numbers = HashMap::new();
    while !levels.is_done() {
        let batch;
        (batch, levels) = app.cpu.run(move || (levels.next_batch(), levels)).await?;
        for skipped in batch.skipped {
            collection.missing.push(remark(&skipped, &skipped.reason));
            import.skipped.push(skipped);
        }
        let stored = app.store.insert_maps(batch.maps, owner, user.uploader());
        let mut duplicates = Vec::new();
        for (stored, (mut level, original)) in stored.await?.into_iter().zip(batch.imported) {
            match stored {
                Inserted::New(map) => {
                    numbers.insert(map.id, level.level);
                    level.id = map.id;
                    import.imported.push(level);
                }
                Inserted::Duplicate { existing_id } => {
                    numbers.entry(existing_id as u64).or_insert(level.level);
                    duplicates.push(Duplicate::new(level, original, existing_id));
                }
            }
        }
        duplicates::compare(app, user, &mut levels.allowance, &mut duplicates).await?;
        for duplicate in duplicates {
            let (map_id, skipped) = (duplicate.map_id as u64, duplicate.skipped);
            if numbers[&map_id] != skipped.level {
                let reason = format!("it is the same puzzle as level {}", numbers[&map_id]);
                collection.missing.push(remark(&skipped, &reason));
            } else if let Some(difference) = duplicate.difference {
                let reason = format!("its puzzle was already stored as map {map_id}, {difference}");
                collection.replaced.push(remark(&skipped, &reason));
            }
            import.skipped.push(skipped);
        }
    }
    import.skipped.sort_by_key(|skipped| skipped.level);
    let members = numbers.into_iter().map(|(id, number)| (id, Some(number)));
    collection.members.extend(members);
    collection.members.sort_by_key(|&(_, number)| number);
    if !collection.members.is_empty() {
        import.collection_id = Some(app.store.insert_collection(collection, owner).await?.id);
    }
    Ok(import)
}

fn remark(level: &Skipped, reason: &str) -> Remark {
    Remark {
        level: level.level,
        title: level.title.clone().unwrap_or_default(),
        reason: reason.to_owned(),
    }
}
