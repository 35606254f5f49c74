//! Storing every level of a file, and a collection of them.
//!
//! Each batch is a write of its own, so that other writes get their turn. An import that fails
//! halfway can be sent again: its public levels then take their places as duplicates.

mod duplicates;
mod levels;
mod pairing;
mod progress;
mod turns;
mod update;

use std::collections::HashSet;

use sha2::{Digest, Sha256};
use sokoban_wire::{Collection, Import};

use super::Submission;
use crate::app::App;
use crate::fields;
use crate::problem::Problem;
use crate::store::{CollectionChange, ImportHash, Imprint, Scope, User};
use levels::Levels;
use progress::Progress;
pub(crate) use turns::Turns;

/// Makes a collection of the file, unless the user has made one of it already.
pub(crate) async fn store(
    app: &App,
    user: &User,
    submission: Submission,
    exact: bool,
) -> Result<Import, Problem> {
    let hiding = submission.solution_hidden_until.clone();
    let read = move || {
        (
            Levels::read(&submission, exact, None),
            hash(&submission, exact),
        )
    };
    let (read, hash) = app.cpu.run(read).await?;
    let (mut levels, mut contents) = read?;
    let mut earlier = None;
    if let Some(id) = app.store.collection_of_import(user.id, hash).await? {
        earlier = app.store.collection(id, Scope::Owners).await?;
    }
    // A private import must not end in a collection that has been made public since.
    let earlier = earlier.filter(|earlier| earlier.visibility == contents.visibility);
    let mut progress = Progress::default();
    if let Some(earlier) = &earlier {
        let versions = app.store.versions_of(&earlier.map_ids).await?;
        progress.known.extend(versions);
    }
    while !levels.is_done() {
        let batch;
        (batch, levels) = app.cpu.run(move || (levels.next_batch(), levels)).await?;
        let allowance = &mut levels.allowance;
        progress.store(app, user, batch, allowance).await?;
    }
    let import = progress.finish(&mut contents);
    let mut imprint = imprint(hash, &import);
    let collection = match earlier {
        _ if contents.members.is_empty() => None,
        None => {
            // Duplicates too, which may be left from a try that failed, or a deleted collection.
            imprint.map_ids = contents.members.iter().map(|&(id, _)| id).collect();
            Some(
                app.store
                    .insert_imported(contents, user.id, imprint)
                    .await?,
            )
        }
        Some(earlier) if import.imported.is_empty() => Some(earlier),
        // Levels whose maps were deleted return to their places. Maps added since then stay.
        Some(earlier) => {
            let last = import.imported.len() + import.skipped.len();
            let added = earlier.map_ids.iter().zip(last + 1..);
            let added = added.map(|(&id, number)| (id, Some(number)));
            let of_file: HashSet<_> = contents.members.iter().map(|&(id, _)| id).collect();
            let added = added.filter(|(id, _)| !of_file.contains(id));
            contents.members.extend(added);
            let (id, texts) = (earlier.id as i64, CollectionChange::default());
            let updated = app.store.update_imported(id, texts, contents, imprint);
            updated.await?
        }
    };
    // Its new maps have it already, but not those that were stored before.
    if let (Some(collection), Some(until)) = (&collection, hiding) {
        app.store
            .hide_in_collection(collection.id as i64, until)
            .await?;
    }
    Ok(naming(import, collection))
}

/// Brings `collection`, which is the user's, in line with the file.
pub(crate) async fn update(
    app: &App,
    user: &User,
    mut submission: Submission,
    exact: bool,
    collection: Collection,
) -> Result<Import, Problem> {
    let id = collection.id as i64;
    if *submission.visibility.get_or_insert(collection.visibility) != collection.visibility {
        return Err(fields::invalid(format!(
            "collection {id} is {}, and an update keeps that: change `visibility` with a PATCH",
            collection.visibility.as_str()
        )));
    }
    let (title, hiding) = (
        collection.title.clone(),
        submission.solution_hidden_until.clone(),
    );
    let read = move || {
        let read = Levels::read(&submission, exact, Some(&title));
        (read, hash(&submission, exact))
    };
    let (read, hash) = app.cpu.run(read).await?;
    let (mut levels, mut contents) = read?;
    if hiding.is_none() {
        levels.solution_hidden_until = app.store.all_hidden_until(id).await?;
    }
    let mut batches = Vec::new();
    while !levels.is_done() {
        let batch;
        (batch, levels) = app.cpu.run(move || (levels.next_batch(), levels)).await?;
        batches.push(batch);
    }
    if batches.iter().all(|batch| batch.candidates.is_empty()) {
        let first = batches.iter().find_map(|batch| batch.skipped.first());
        let detail = format!(
            "no level of the file can be stored, so collection {id} is left as it was. The first: {}",
            first.map_or("", |level| &level.reason)
        );
        return Err(Problem::unprocessable("invalid_collection", detail));
    }
    let mut progress = Progress::default();
    (progress.pairs, batches) = update::pair(app, &collection, batches).await?;
    for batch in batches {
        let allowance = &mut levels.allowance;
        progress.store(app, user, batch, allowance).await?;
    }
    let mut import = progress.finish(&mut contents);
    let revised = import.imported.iter().filter_map(|level| level.revises);
    let members = contents.members.iter().map(|&(id, _)| id);
    let accounted: HashSet<_> = members.chain(revised).collect();
    import.removed.clone_from(&collection.map_ids);
    import.removed.retain(|id| !accounted.contains(id));
    let texts = update::collection_texts(&contents, &collection);
    let updated = app
        .store
        .update_imported(id, texts, contents, imprint(hash, &import));
    let updated = updated.await?.ok_or_else(|| Problem::no_collection(id))?;
    if let Some(until) = hiding {
        app.store.hide_in_collection(id, until).await?;
    }
    Ok(naming(import, Some(updated)))
}

fn hash(submission: &Submission, exact: bool) -> ImportHash {
    let fields = (
        exact,
        [
            &submission.title,
            &submission.designer,
            &submission.description,
        ],
        &submission.tags,
        submission.visibility.unwrap_or_default(),
    );
    let fields = serde_json::to_vec(&fields).expect("the fields are plain data");
    let hash = Sha256::new().chain_update(fields);
    hash.chain_update(&submission.file).finalize().into()
}

fn imprint(hash: ImportHash, import: &Import) -> Imprint {
    // A revision belongs where its old map did.
    let new = import
        .imported
        .iter()
        .filter(|level| level.revises.is_none());
    Imprint {
        hash,
        map_ids: new.map(|level| level.id).collect(),
    }
}

fn naming(import: Import, collection: Option<Collection>) -> Import {
    Import {
        collection_id: collection.as_ref().map(|collection| collection.id),
        share_key: collection.and_then(|collection| collection.share_key),
        ..import
    }
}
