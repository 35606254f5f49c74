//! Storing every level of a collection file.

mod duplicates;
mod levels;

use axum::Json;
use axum::extract::{Request, State};
use axum::http::StatusCode;
use axum::http::header::LOCATION;
use axum::response::IntoResponse;
use serde::Serialize;
use tracing::Instrument;
use utoipa::ToSchema;

use super::auth::Login;
use super::problem::Problem;
use super::submission::{Submission, UploadParams};
use super::{collections, upload};
use crate::app::App;
use crate::model::User;
use crate::store::{Inserted, Owner};
use levels::Levels;

pub(super) const MAX_BYTES: usize = 8 << 20;

/// What became of each level of a file.
#[derive(Default, Serialize, ToSchema)]
struct Import {
    /// Null if no level could be stored or was stored already.
    collection_id: Option<i64>,
    imported: Vec<Imported>,
    skipped: Vec<Skipped>,
}

#[derive(Serialize, ToSchema)]
struct Imported {
    /// Its place in the file, from 1.
    level: usize,
    /// The new map's.
    id: i64,
    title: String,
    /// What had to change, if anything.
    note: Option<String>,
}

#[derive(Serialize, ToSchema)]
struct Skipped {
    /// Its place in the file, from 1.
    level: usize,
    title: String,
    /// `duplicate_map`, `box_on_storage`, `player_on_storage`, `too_large`, or the code of a map's error.
    code: &'static str,
    reason: String,
    /// With `duplicate_map`: the stored map, which takes this level's place in the collection.
    existing_id: Option<i64>,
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
    /// For every map, separated by commas.
    tags: Option<String>,
}

/// Import a whole XSB, SOK or SLC file as a collection
///
/// Any content type but multipart is read as the file itself.
#[utoipa::path(post, path = "/imports", tag = "collections", params(UploadParams),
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
    request: Request,
) -> Result<impl IntoResponse, Problem> {
    let submission = Submission::read(request, MAX_BYTES).await?;
    upload::ensure_room(&app)?;
    let place = app.imports.enter().await?;
    let import = async move {
        let _place = place;
        store(app, user, submission).await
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
async fn store(app: App, user: User, submission: Submission) -> Result<Import, Problem> {
    let (mut levels, mut collection) = app.cpu.run(move || Levels::read(&submission)).await??;
    let owner = Owner::User(user.id);
    let mut import = Import::default();
    while !levels.is_done() {
        let batch;
        (batch, levels) = app.cpu.run(move || (levels.next_batch(), levels)).await?;
        import.skipped.extend(batch.skipped);
        let stored = app
            .store
            .insert_maps(batch.maps, owner, user.uploader())
            .await?;
        let mut solved = Vec::new();
        for (stored, (mut level, saved)) in stored.into_iter().zip(batch.imported) {
            match stored {
                Inserted::New(map) => {
                    collection.map_ids.push(map.id);
                    level.id = map.id;
                    import.imported.push(level);
                }
                Inserted::Duplicate { existing_id } => {
                    collection.map_ids.push(existing_id);
                    let skipped = Skipped {
                        level: level.level,
                        title: level.title,
                        code: "duplicate_map",
                        reason: format!("this puzzle is already stored, as map {existing_id}"),
                        existing_id: Some(existing_id),
                    };
                    match saved {
                        Some(saved) => solved.push((existing_id, saved, skipped)),
                        None => import.skipped.push(skipped),
                    }
                }
            }
        }
        let solved = duplicates::offer_solutions(&app, &user, &mut levels.allowance, solved);
        import.skipped.extend(solved.await?);
    }
    import.skipped.sort_by_key(|skipped| skipped.level);
    if !collection.map_ids.is_empty() {
        import.collection_id = Some(app.store.insert_collection(collection, owner).await?.id);
    }
    Ok(import)
}
