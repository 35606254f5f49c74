//! Importing a collection file.

use axum::Json;
use axum::extract::State;
use axum::http::StatusCode;
use axum::http::header::LOCATION;
use axum::response::{IntoResponse, Response};
use serde::{Deserialize, Serialize};
use sokoban_wire::{Import, Visibility};
use tracing::Instrument;
use utoipa::{IntoParams, ToSchema};

use super::collections;
use crate::access::Viewer;
use crate::app::App;
use crate::files::{self, Submission};
use crate::gate;
use crate::http::request::auth::{Contributor, Login};
use crate::http::request::extract::{Id, Params};
use crate::http::request::idempotency::{IdempotencyKey, REPLAYED};
use crate::http::request::ignored::Ignored;
use crate::http::request::submission::UploadParams;
use crate::jobs::ensure_room;
use crate::problem::Problem;
use crate::store::Scope;

#[derive(Deserialize, Serialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub(super) struct ImportParams {
    /// Stores every valid level cell for cell. Otherwise a level that starts with a box on a
    /// storage location is skipped, and a player who starts on one is moved.
    exact: Option<bool>,
    /// One of your collections, to bring in line with the file. Unchanged levels keep their maps, and
    /// each changed one becomes a revision.
    #[param(minimum = 1)]
    collection: Option<i64>,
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
    /// For the collection and every new map.
    visibility: Option<Visibility>,
    /// For each of your maps in the collection.
    #[schema(format = DateTime)]
    solution_hidden_until: Option<String>,
}

/// Import a whole XSB, SOK or SLC file as a collection
///
/// Any content type but multipart is read as the file itself. The same file again gives the same
/// collection.
#[utoipa::path(post, path = "/imports", tag = "collections", 
    params(UploadParams, ImportParams, IdempotencyKey),
    request_body(content((String = "text/plain"), (FormImport = "multipart/form-data"))),
    security(("token" = [])),
    responses(
        (status = 201, description = "What was stored and what was not", body = Import),
        (status = 403, description = "`forbidden`: `collection` is not yours"),
        (status = 404, description = "`not_found`: no such `collection`"),
        (status = 413, description = "`too_large`"),
        (status = 415, description = "`unsupported_encoding`"),
        (status = 422, description = "`invalid_collection`, `newlines_stripped`, `invalid_field` \
            or `idempotency_key_reused`"),
        (status = 503, description = "`queue_full` or `unavailable`"),
    ))]
#[expect(clippy::too_many_arguments, reason = "each is a part of the request")]
pub(super) async fn import(
    State(app): State<App>,
    Login(user): Login,
    contributor: Contributor,
    viewer: Viewer,
    Params(params): Params<ImportParams>,
    key: IdempotencyKey,
    ignored: Ignored,
    submission: Submission,
) -> Result<Response, Problem> {
    // It is for the upload of one map: a file's levels carry their own.
    if submission.solution.is_some() {
        ignored.note("solution");
    }
    let fields = ("import", &params, &submission);
    let attempt = key.attempt(&contributor, &fields, &submission.file);
    let turn = app.import_turns.take(user.id).await;
    if let Some(replay) = attempt.replay::<Import>(&app).await? {
        let mut import = replay.outcome;
        // The key may have been replaced since.
        if let Some(id) = import.collection_id {
            let collection = app.store.collection(id as i64, Scope::Owners).await?;
            import.share_key = collection.and_then(|collection| collection.share_key);
        }
        return Ok((REPLAYED, created(import)).into_response());
    }
    let mut updated = None;
    if let Some(id) = params.collection {
        let collection = Id(id, viewer).collection(&app).await?;
        if collection.author.as_ref() != Some(&user.name) {
            return Err(Problem::forbidden(
                "only its author can update a collection",
            ));
        }
        updated = Some(collection);
    }
    let place = app.imports.enter().await?;
    ensure_room(&app, &user.uploader()).await?;
    let exact = params.exact.unwrap_or(false);
    let import = async move {
        let _held = (turn, place);
        let import = match updated {
            Some(old) => files::import::update(&app, &user, submission, exact, old).await?,
            None => files::import::store(&app, &user, submission, exact).await?,
        };
        if let Some(receipt) = attempt.receipt() {
            match app.store.keep_receipt(receipt, import.clone()).await {
                // Another route has taken the key meanwhile. The import itself is done.
                Err(error) if error.is_unique_violation() => {}
                kept => kept?,
            }
        }
        Ok::<_, Problem>(import)
    };
    let import = gate::for_client(gate::client(), import);
    // A task of its own, so that a client that hangs up leaves no maps without their collection.
    Ok(created(tokio::spawn(import.in_current_span()).await??))
}

fn created(import: Import) -> Response {
    let location = import
        .collection_id
        .map(|id| [(LOCATION, collections::path(id))]);
    (StatusCode::CREATED, location, Json(import)).into_response()
}
