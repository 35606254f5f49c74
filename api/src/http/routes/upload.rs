//! Uploading a map or a revision of one, and checking one without storing it.

use std::sync::Arc;

use axum::extract::State;
use axum::http::StatusCode;
use axum::http::header::LOCATION;
use axum::response::{IntoResponse, Response};
use axum::{Extension, Json};
use serde::Deserialize;
use sokoban_wire::{Map, NewMap, Uploaded, Validation};
use utoipa::IntoParams;

use crate::app::App;
use crate::files::Submission;
use crate::files::upload::{Accepted, check, prepare};
use crate::help;
use crate::http::PREFIX;
use crate::http::request::auth::{Contributor, TokenHolder, must_edit};
use crate::http::request::extract::{Id, Params};
use crate::http::request::idempotency::{Attempt, IdempotencyKey, REPLAYED};
use crate::http::request::submission::{FormUpload, UploadParams};
use crate::http::transport::departure::Departure;
use crate::jobs::ensure_room;
use crate::problem::Problem;
use crate::store::{Inserted, Revised};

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
#[utoipa::path(post, path = "/maps", tag = "maps", params(UploadParams, FormatParam, IdempotencyKey),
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
            description = "`invalid_map`, `newlines_stripped`, `invalid_field`, `invalid_solution` \
                or `idempotency_key_reused`"),
        (status = 503, description = "`queue_full` or `unavailable`"),
    ))]
pub(super) async fn upload(
    State(app): State<App>,
    contributor: Contributor,
    Params(params): Params<FormatParam>,
    key: IdempotencyKey,
    submission: Submission,
) -> Result<Response, Problem> {
    store(&app, &contributor, key, submission, params, None).await
}

/// Correct a map, and keep the old one with its records
///
/// It takes what an upload takes, and inherits what the request leaves out. The new map takes the
/// old one's place in the lists and in the owner's collections.
#[utoipa::path(post, path = "/maps/{id}/revisions", tag = "maps",
    params(Id, UploadParams, FormatParam, IdempotencyKey),
    request_body(content(
        (NewMap = "application/json"),
        (FormUpload = "multipart/form-data"),
        (String = "text/plain", example = json!("#######\n#PX  O#\n#######\n")),
    )),
    security(("token" = [])),
    responses(
        (status = 201, description = "The new map, queued for verification", body = Uploaded,
            headers(("Location" = String, description = "The new map's path"))),
        (status = 403, description = "`forbidden`: neither its author nor its edit token"),
        (status = 404, description = "`not_found`"),
        (status = 409, description = "`duplicate_map` or `already_revised`"),
        (status = 413, description = "`too_large`"),
        (status = 415, description = "`unsupported_encoding`"),
        (status = 422, description = "As for an upload"),
        (status = 503, description = "`queue_full` or `unavailable`"),
    ))]
pub(super) async fn revise(
    State(app): State<App>,
    id: Id,
    TokenHolder(caller): TokenHolder,
    contributor: Contributor,
    Params(params): Params<FormatParam>,
    key: IdempotencyKey,
    submission: Submission,
) -> Result<Response, Problem> {
    let old = id.map(&app).await?;
    must_edit(caller.rights_on_map(&old))?;
    store(&app, &contributor, key, submission, params, Some(old)).await
}

/// Stores an upload, as the revision of `old` if there is one.
async fn store(
    app: &App,
    contributor: &Contributor,
    key: IdempotencyKey,
    submission: Submission,
    params: FormatParam,
    old: Option<Arc<Map>>,
) -> Result<Response, Problem> {
    let accepted = params.format.unwrap_or_default();
    let old_id = old.as_ref().map(|old| old.id as i64);
    let fields = ("map", old_id, accepted, &submission);
    let attempt = key.attempt(contributor, &fields, &submission.file);
    if let Some(reply) = replay(app, &attempt).await? {
        return Ok(reply);
    }
    let map = prepare(app, submission, accepted, old).await?;
    let has_solution = map.solution.is_some();
    if !has_solution {
        ensure_room(app, &contributor.uploader()).await?;
    }
    let (owner, uploader, receipt) = (attempt.owner, contributor.uploader(), attempt.receipt());
    let stored = match old_id {
        Some(id) => {
            app.store
                .revise_map(id, map, owner, uploader, receipt)
                .await
        }
        None => {
            let inserted = app.store.insert_map(map, owner, uploader, receipt).await;
            inserted.map(Revised::Stored)
        }
    };
    let old_id = old_id.unwrap_or_default();
    let problem = match stored {
        Ok(Revised::Stored(Inserted::New(map))) => return Ok(created(map, attempt.edit_token)),
        Ok(Revised::Stored(Inserted::Duplicate { existing_id })) => {
            Ok(Problem::duplicate_map(existing_id, has_solution))
        }
        Ok(Revised::Already(revised_by)) => Ok(Problem::already_revised(old_id, revised_by)),
        Ok(Revised::Gone) => Ok(Problem::no_map(old_id)),
        Err(error) => Err(error),
    };
    let reply = replay(app, &attempt).await?;
    reply.ok_or_else(|| problem.unwrap_or_else(Problem::from))
}

async fn replay(app: &App, attempt: &Attempt) -> Result<Option<Response>, Problem> {
    let Some(replay) = attempt.replay(app).await? else {
        return Ok(None);
    };
    let id = replay.outcome;
    let is_still_theirs = |map: &Arc<Map>| replay.edit_token.is_none() || map.author.is_none();
    let map = app.store.map(id).await?.filter(is_still_theirs);
    let map = map.ok_or_else(|| {
        Problem::not_found(format!(
            "this request stored map {id}, which has been deleted or claimed since"
        ))
    })?;
    let reply = created(Box::new(Map::clone(&map)), replay.edit_token);
    Ok(Some((REPLAYED, reply).into_response()))
}

fn created(map: Box<Map>, edit_token: Option<String>) -> Response {
    let location = [(LOCATION, format!("{PREFIX}/maps/{}", map.id))];
    let body = Json(Uploaded { map, edit_token });
    (StatusCode::CREATED, location, body).into_response()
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
