//! Uploading a map, and checking one without storing it.

use axum::Json;
use axum::extract::State;
use axum::http::StatusCode;
use axum::http::header::LOCATION;
use axum::response::IntoResponse;
use serde::Serialize;
use sokoban_engine::{Level, Lurd, Report, check_xop, decode_xop, normalize_xop};
use tokio::task::spawn_blocking;
use utoipa::ToSchema;

use super::problem::Problem;
use super::submission::{FormUpload, JsonUpload, Submission, UploadParams};
use super::{PREFIX, fields};
use crate::app::App;
use crate::model::{Diagnostic, Map, Prover};
use crate::store::{Inserted, NewMap, Solved};

/// Run lengths let a few bytes stand for megabytes, which would all be stored.
const MAX_SOLUTION_MOVES: usize = 1_000_000;

/// Upload a map
///
/// Any content type but JSON and multipart is read as the map file itself.
#[utoipa::path(post, path = "/maps", tag = "maps", params(UploadParams),
    request_body(content(
        (JsonUpload = "application/json"),
        (FormUpload = "multipart/form-data"),
        (String = "text/plain"),
    )),
    responses(
        (status = 201, description = "Stored, and queued for verification", body = Map,
            headers(("Location" = String, description = "The map's path"))),
        (status = 409, description = "`duplicate_map`"),
        (status = 413, description = "`too_large`"),
        (status = 422,
            description = "`invalid_map`, `newlines_stripped`, `invalid_field` or `invalid_solution`"),
    ))]
pub(super) async fn upload(
    State(app): State<App>,
    submission: Submission,
) -> Result<impl IntoResponse, Problem> {
    let map = spawn_blocking(move || prepare(&submission, check_xop(&submission.file))).await??;
    // A task of its own, so that the workers are woken even if the client hangs up.
    let stored = tokio::spawn(async move {
        let inserted = app.store.insert_map(&map).await;
        app.job_queued.notify_waiters();
        inserted
    });
    match stored.await?? {
        Inserted::New(map) => {
            let location = format!("{PREFIX}/maps/{}", map.id);
            Ok((StatusCode::CREATED, [(LOCATION, location)], Json(map)))
        }
        Inserted::Duplicate { existing_id } => Err(Problem::duplicate_map(existing_id)),
    }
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
pub(super) async fn validate(submission: Submission) -> Result<Json<Validation>, Problem> {
    let check = move || {
        let report = check_xop(&submission.file);
        let validation = Validation {
            valid: report.errors().is_empty(),
            errors: Diagnostic::list(report.errors()),
            warnings: Diagnostic::list(report.warnings()),
        };
        if validation.valid {
            prepare(&submission, report)?;
        }
        Ok(Json(validation))
    };
    spawn_blocking(check).await?
}

fn prepare(submission: &Submission, report: Report) -> Result<NewMap, Problem> {
    let warnings = Diagnostic::list(report.warnings());
    let level = report.into_level()?;
    let solution = submission.solution.as_deref();
    let solution = solution.filter(|text| !text.trim().is_empty());
    Ok(NewMap {
        title: fields::title(submission.title.as_deref().unwrap_or_default())?,
        description: fields::description(submission.description.as_deref().unwrap_or_default())?,
        tags: fields::tags(&submission.tags)?,
        solution: solution.map(|text| replay(&level, text)).transpose()?,
        grid: normalize_xop(&decode_xop(&submission.file)),
        puzzle_key: level.puzzle_key(),
        warnings,
        level,
    })
}

fn replay(level: &Level, text: &str) -> Result<Solved, Problem> {
    let moves: Lurd = text.parse().map_err(Problem::invalid_solution)?;
    if moves.moves() > MAX_SOLUTION_MOVES {
        let cause = format!("it is longer than {MAX_SOLUTION_MOVES} moves");
        return Err(Problem::invalid_solution(cause));
    }
    let lurd = level.verify(&moves)?;
    Ok(Solved::new(level, &lurd, false, Prover::Author))
}
