//! Uploading a map, and checking one without storing it.

use axum::Json;
use axum::extract::State;
use axum::http::StatusCode;
use axum::http::header::LOCATION;
use axum::response::IntoResponse;
use serde::Deserialize;
use sokoban_engine::Lurd;
use sokoban_wire::{Cell, NewMap, Uploaded, Validation};
use utoipa::IntoParams;

use super::PREFIX;
use super::auth::Contributor;
use super::extract::Params;
use super::problem::Problem;
use super::reading::{Accepted, Reading};
use super::submission::{FormUpload, Submission, UploadParams};
use crate::app::App;
use crate::store::Inserted;

/// How long a client is asked to wait when the queue is full.
const QUEUE_RETRY_SECONDS: u64 = 60;

/// A file this short is checked sooner than it is handed to another thread and back.
const QUICK_BYTES: usize = 512;

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub(super) struct FormatParam {
    /// `any` takes one level in XOP, XSB, SOK or SLC, with its title, designer, notes and solution.
    #[param(inline)]
    format: Option<Accepted>,
}

/// Upload a map
///
/// Any content type but JSON and multipart is read as the map file itself.
#[utoipa::path(post, path = "/maps", tag = "maps", params(UploadParams, FormatParam),
    request_body(content(
        (NewMap = "application/json"),
        (FormUpload = "multipart/form-data"),
        (String = "text/plain"),
    )),
    security((), ("token" = [])),
    responses(
        (status = 201, description = "Stored, and queued for verification", body = Uploaded,
            headers(("Location" = String, description = "The map's path"))),
        (status = 409, description = "`duplicate_map`"),
        (status = 413, description = "`too_large`"),
        (status = 422,
            description = "`invalid_map`, `newlines_stripped`, `invalid_field` or `invalid_solution`"),
        (status = 503, description = "`queue_full` or `unavailable`"),
    ))]
pub(super) async fn upload(
    State(app): State<App>,
    contributor: Contributor,
    Params(params): Params<FormatParam>,
    submission: Submission,
) -> Result<impl IntoResponse, Problem> {
    ensure_room(&app)?;
    let accepted = params.format.unwrap_or_default();
    // Run lengths let a short file of another format stand for a large map and its solution.
    let is_quick = accepted == Accepted::Xop
        && submission.file.len() <= QUICK_BYTES
        && submission.solution.is_none();
    let check = move || Reading::of(submission, accepted)?.into_map();
    let map = if is_quick {
        check()?
    } else {
        app.cpu.run(check).await??
    };
    let has_solution = map.solution.is_some();
    let (owner, edit_token) = contributor.owner();
    match app
        .store
        .insert_map(map, owner, contributor.uploader())
        .await?
    {
        Inserted::New(map) => {
            let location = [(LOCATION, format!("{PREFIX}/maps/{}", map.id))];
            Ok((
                StatusCode::CREATED,
                location,
                Json(Uploaded { map, edit_token }),
            ))
        }
        Inserted::Duplicate { existing_id } => {
            Err(Problem::duplicate_map(existing_id, has_solution))
        }
    }
}

/// Fails while the queue is full.
pub(super) fn ensure_room(app: &App) -> Result<(), Problem> {
    if app.store.unverified() < app.config.max_queue.into() {
        return Ok(());
    }
    let detail = "too many maps are waiting for a verdict: try again later";
    let full = Problem::new(StatusCode::SERVICE_UNAVAILABLE, "queue_full", detail);
    Err(full.retry_after(QUEUE_RETRY_SECONDS))
}

/// Check a map without storing it
#[utoipa::path(post, path = "/validate", tag = "maps", params(UploadParams, FormatParam),
    request_body(content(
        (NewMap = "application/json"),
        (FormUpload = "multipart/form-data"),
        (String = "text/plain"),
    )),
    responses(
        (status = 200, description = "The findings, valid or not", body = Validation),
        (status = 413, description = "`too_large`"),
        (status = 422, description = "`newlines_stripped`, `invalid_field` or `invalid_solution`"),
    ))]
pub(super) async fn validate(
    State(app): State<App>,
    Params(params): Params<FormatParam>,
    submission: Submission,
) -> Result<Json<Validation>, Problem> {
    let accepted = params.format.unwrap_or_default();
    let check = move || {
        let reading = Reading::of(submission, accepted)?;
        let mut validation = Validation {
            valid: reading.level.is_some(),
            errors: reading.errors,
            warnings: reading.warnings,
            ..Validation::default()
        };
        if accepted == Accepted::Any {
            validation.levels = Some(reading.levels);
            validation.format = reading
                .format
                .map(|format| format.to_string().to_lowercase());
            if let Some(grid) = reading.draft.map(|draft| draft.to_grid()) {
                let cells = grid.covered_storages.into_iter().map(Cell::from);
                validation.covered_storages = Some(cells.collect());
                validation.grid = Some(grid.text);
            }
            validation.title = reading.title;
            validation.designer = reading.designer;
            validation.description = reading.description;
            validation.solution = reading.solution.as_ref().map(Lurd::to_string);
        }
        Ok(Json(validation))
    };
    app.cpu.run(check).await?
}
