//! Uploading a map, and checking one without storing it.

use axum::Json;
use axum::extract::State;
use axum::http::StatusCode;
use axum::http::header::LOCATION;
use axum::response::IntoResponse;
use serde::Serialize;
use sokoban_engine::{Level, Lurd, check_xop, decode_xop, normalize_xop};
use utoipa::ToSchema;

use super::auth::Contributor;
use super::problem::Problem;
use super::submission::{FormUpload, JsonUpload, Submission, UploadParams};
use super::{PREFIX, fields};
use crate::app::App;
use crate::model::{Diagnostic, Map, Prover};
use crate::store::{Inserted, NewMap, Puzzle, Solved};

/// How long a client is asked to wait when the queue is full.
const QUEUE_RETRY_SECONDS: u64 = 60;

/// A file this short is checked sooner than it is handed to another thread and back.
const QUICK_BYTES: usize = 512;

#[derive(Serialize, ToSchema)]
struct Uploaded {
    #[serde(flatten)]
    map: Box<Map>,
    /// Without a login: a bearer token that changes or deletes this map. It is shown once.
    #[serde(skip_serializing_if = "Option::is_none")]
    edit_token: Option<String>,
}

/// Upload a map
///
/// Any content type but JSON and multipart is read as the map file itself.
#[utoipa::path(post, path = "/maps", tag = "maps", params(UploadParams),
    request_body(content(
        (JsonUpload = "application/json"),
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
    submission: Submission,
) -> Result<impl IntoResponse, Problem> {
    ensure_room(&app)?;
    let is_quick = submission.file.len() <= QUICK_BYTES && submission.solution.is_none();
    let check = move || prepare(&submission);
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

/// What is wrong with a map.
#[derive(Serialize, ToSchema)]
pub(super) struct Validation {
    valid: bool,
    errors: Vec<Diagnostic>,
    warnings: Vec<Diagnostic>,
}

/// Check a map without storing it
#[utoipa::path(post, path = "/validate", tag = "maps", params(UploadParams),
    request_body(content(
        (JsonUpload = "application/json"),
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
    submission: Submission,
) -> Result<Json<Validation>, Problem> {
    let check = move || {
        let report = check_xop(&submission.file);
        texts(&submission)?;
        if let Some(level) = report.level() {
            solution(&submission, level)?;
        }
        Ok(Json(Validation {
            valid: report.errors().is_empty(),
            errors: Diagnostic::list(report.errors()),
            warnings: Diagnostic::list(report.warnings()),
        }))
    };
    app.cpu.run(check).await?
}

/// The title, the description and the tags.
fn texts(submission: &Submission) -> Result<(String, String, Vec<String>), Problem> {
    Ok((
        fields::title(submission.title.as_deref().unwrap_or_default())?,
        fields::description(submission.description.as_deref().unwrap_or_default())?,
        fields::tags(&submission.tags)?,
    ))
}

/// The author's solution, replayed.
fn solution(submission: &Submission, level: &Level) -> Result<Option<Lurd>, Problem> {
    let text = submission.solution.as_deref();
    let text = text.filter(|text| !text.trim().is_empty());
    text.map(|text| fields::solution(level, text)).transpose()
}

fn prepare(submission: &Submission) -> Result<NewMap, Problem> {
    let report = check_xop(&submission.file);
    let warnings = Diagnostic::list(report.warnings());
    let level = report.into_level()?;
    let (title, description, tags) = texts(submission)?;
    let solution = solution(submission, &level)?.map(|lurd| {
        let mut solved = Solved::new(&lurd, Prover::Author);
        solved.difficulty = Some(sokoban_difficulty::rate(&level));
        solved
    });
    let grid = normalize_xop(&decode_xop(&submission.file));
    Ok(NewMap {
        title,
        description,
        tags,
        puzzle: Puzzle::with_warnings(grid, &level, warnings),
        designer: None,
        solution,
    })
}
