//! Storing every level of a collection file.

mod duplicates;
mod levels;

use std::collections::HashMap;

use axum::Json;
use axum::extract::{Request, State};
use axum::http::StatusCode;
use axum::http::header::LOCATION;
use axum::response::IntoResponse;
use serde::Deserialize;
use sokoban_wire::{Import, Remark, Skipped};
use tracing::Instrument;
use utoipa::{IntoParams, ToSchema};

use super::auth::Login;
use super::extract::Params;
use super::problem::Problem;
use super::submission::{Submission, UploadParams};
use super::{collections, upload};
use crate::app::App;
use crate::store::{Inserted, Owner, User};
use duplicates::Duplicate;
use levels::Levels;

pub(super) const MAX_BYTES: usize = 8 << 20;

fn remark(level: &Skipped, reason: String) -> Remark {
    Remark {
        level: level.level,
        title: level.title.clone().unwrap_or_default(),
        reason,
    }
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub(super) struct ImportParams {
    /// Stores every valid level cell for cell. Otherwise a level that starts with a box on a
    /// storage location is skipped, and a player who starts on one is moved.
    exact: Option<bool>,
}

/// A collection file as a form.
#[derive(ToSchema)]
#[expect(
    dead_code,
    reason = "it only describes the form in the OpenAPI document"
)]
struct FormImport {
    #[schema(format = Binary)]
    file: String,
    /// In place of the file's own.
    #[schema(max_length = 200)]
    title: Option<String>,
    /// In place of the file's own.
    #[schema(max_length = 5000)]
    description: Option<String>,
    /// In place of the file's own author.
    #[schema(max_length = 200)]
    designer: Option<String>,
    /// For every map, separated by commas.
    tags: Option<String>,
}

/// Import a whole XSB, SOK or SLC file as a collection
///
/// Any content type but multipart is read as the file itself.
#[utoipa::path(post, path = "/imports", tag = "collections", params(UploadParams, ImportParams),
    request_body(content((String = "text/plain"), (FormImport = "multipart/form-data"))),
    security(("token" = [])),
    responses(
        (status = 201, description = "What was stored and what was not", body = Import),
        (status = 413, description = "`too_large`"),
        (status = 422, description = "`invalid_collection`, `newlines_stripped` or `invalid_field`"),
        (status = 503, description = "`queue_full` or `unavailable`"),
    ))]
pub(super) async fn import(
    State(app): State<App>,
    Login(user): Login,
    Params(params): Params<ImportParams>,
    request: Request,
) -> Result<impl IntoResponse, Problem> {
    let submission = Submission::read(request, MAX_BYTES).await?;
    upload::ensure_room(&app)?;
    let place = app.imports.enter().await?;
    let import = async move {
        let _place = place;
        store(app, user, submission, params.exact.unwrap_or(false)).await
    };
    // A task of its own, so that a client that hangs up leaves no maps without their collection.
    let import = tokio::spawn(import.in_current_span()).await??;
    let location = import
        .collection_id
        .map(|id| [(LOCATION, collections::path(id))]);
    Ok((StatusCode::CREATED, location, Json(import)))
}

/// Each batch is a write of its own, so that other writes get their turn. An import that fails
/// halfway is mended by sending it again, since duplicates keep their places.
async fn store(
    app: App,
    user: User,
    submission: Submission,
    exact: bool,
) -> Result<Import, Problem> {
    let read = move || Levels::read(&submission, exact);
    let (mut levels, mut collection) = app.cpu.run(read).await??;
    let owner = Owner::User(user.id);
    let mut import = Import::default();
    // The number of the first level that each map stands for.
    let mut numbers = HashMap::new();
    while !levels.is_done() {
        let batch;
        (batch, levels) = app.cpu.run(move || (levels.next_batch(), levels)).await?;
        collection.missing.extend(
            batch
                .skipped
                .iter()
                .map(|level| remark(level, level.reason.clone())),
        );
        import.skipped.extend(batch.skipped);
        let stored = app
            .store
            .insert_maps(batch.maps, owner, user.uploader())
            .await?;
        let mut duplicates = Vec::new();
        for (stored, (mut level, original)) in stored.into_iter().zip(batch.imported) {
            match stored {
                Inserted::New(map) => {
                    numbers.insert(map.id, level.level);
                    level.id = map.id;
                    import.imported.push(level);
                }
                Inserted::Duplicate { existing_id } => {
                    numbers.entry(existing_id as u64).or_insert(level.level);
                    let skipped = Skipped {
                        level: level.level,
                        title: level.title,
                        code: "duplicate_map".to_owned(),
                        reason: format!("this puzzle is already stored, as map {existing_id}"),
                        existing_id: Some(existing_id as u64),
                    };
                    duplicates.push(Duplicate {
                        map_id: existing_id,
                        original,
                        skipped,
                        difference: None,
                    });
                }
            }
        }
        duplicates::compare(&app, &user, &mut levels.allowance, &mut duplicates).await?;
        for Duplicate {
            map_id,
            skipped,
            difference,
            ..
        } in duplicates
        {
            let first = numbers[&(map_id as u64)];
            if first != skipped.level {
                collection.missing.push(remark(
                    &skipped,
                    format!("it is the same puzzle as level {first}"),
                ));
            } else if let Some(difference) = difference {
                let reason = format!("its puzzle was already stored as map {map_id}, {difference}");
                collection.replaced.push(remark(&skipped, reason));
            }
            import.skipped.push(skipped);
        }
    }
    import.skipped.sort_by_key(|skipped| skipped.level);
    collection.members = numbers
        .into_iter()
        .map(|(id, number)| (id, Some(number)))
        .collect();
    collection.members.sort_by_key(|&(_, number)| number);
    if !collection.members.is_empty() {
        import.collection_id = Some(app.store.insert_collection(collection, owner).await?.id);
    }
    Ok(import)
}
