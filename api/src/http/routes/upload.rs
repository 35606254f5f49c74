//! Uploading a map, and checking one without storing it.

use axum::extract::State;
use axum::http::StatusCode;
use axum::http::header::LOCATION;
use axum::response::IntoResponse;
use axum::{Extension, Json};
use serde::Deserialize;
use sokoban_wire::{NewMap, Uploaded, Validation};
use utoipa::IntoParams;

use crate::app::App;
use crate::files::Submission;
use crate::files::upload::{Accepted, check, prepare};
use crate::help;
use crate::http::PREFIX;
use crate::http::request::auth::Contributor;
use crate::http::request::extract::Params;
use crate::http::request::submission::{FormUpload, UploadParams};
use crate::http::transport::departure::Departure;
use crate::problem::Problem;
use crate::store::Inserted;

/// How long a client is asked to wait when the queue is full.
const QUEUE_RETRY_SECONDS: u64 = 60;

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub(super) struct FormatParam {
    /// `any` takes one level in XOP, XSB, SOK or SLC, with its title, designer, notes and solution.
    #[param(inline)]
    format: Option<Accepted>,
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub(super) struct SolveParam {
    /// `true` adds a verdict from a short search, the difficulty and the boxes to blame.
    solve: Option<bool>,
}

/// Upload a map
///
/// Any content type but JSON and multipart is read as the map file itself.
#[utoipa::path(post, path = "/maps", tag = "maps", params(UploadParams, FormatParam),
    request_body(content(
        (NewMap = "application/json"),
        (FormUpload = "multipart/form-data"),
        (String = "text/plain", example = json!("#######\n#PX  O#\n#######\n")),
    )),
    security((), ("token" = [])),
    responses(
        (status = 201, description = "Stored, and queued for verification", body = Uploaded,
            headers(("Location" = String, description = "The map's path"))),
        (status = 409, description = "`duplicate_map`"),
        (status = 413, description = "`too_large`"),
        (status = 415, description = "`unsupported_encoding`"),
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
    let map = prepare(&app, submission, accepted).await?;
    let has_solution = map.solution.is_some();
    let (owner, edit_token) = contributor.owner();
    let uploader = contributor.uploader();
    let map = match app.store.insert_map(map, owner, uploader).await? {
        Inserted::New(map) => map,
        Inserted::Duplicate { existing_id } => {
            return Err(Problem::duplicate_map(existing_id, has_solution));
        }
    };
    let location = [(LOCATION, format!("{PREFIX}/maps/{}", map.id))];
    Ok((
        StatusCode::CREATED,
        location,
        Json(Uploaded { map, edit_token }),
    ))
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
#[utoipa::path(post, path = "/validate", tag = "maps",
    params(UploadParams, FormatParam, SolveParam),
    request_body(content(
        (NewMap = "application/json"),
        (FormUpload = "multipart/form-data"),
        (String = "text/plain", example = json!("#######\n#PX  O#\n#######\n")),
    )),
    responses(
        (status = 200, description = "The findings, valid or not", body = Validation),
        (status = 413, description = "`too_large`"),
        (status = 415, description = "`unsupported_encoding`"),
        (status = 422, description = "`newlines_stripped`, `invalid_field` or `invalid_solution`"),
    ))]
pub(super) async fn validate(
    State(app): State<App>,
    Params(params): Params<FormatParam>,
    Params(SolveParam { solve }): Params<SolveParam>,
    Extension(departure): Extension<Departure>,
    submission: Submission,
) -> Result<Json<Validation>, Problem> {
    let accepted = params.format.unwrap_or_default();
    let checked = app.cpu.run(move || check(submission, accepted)).await??;
    let mut validation = checked.validation;
    if solve == Some(true) {
        help::add_verdict(&app, &mut validation, checked.valid, departure.happened()).await?;
    }
    Ok(Json(validation))
}
