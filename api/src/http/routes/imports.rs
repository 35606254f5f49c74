//! Importing a collection file.

use axum::Json;
use axum::extract::State;
use axum::http::StatusCode;
use axum::http::header::LOCATION;
use axum::response::IntoResponse;
use serde::Deserialize;
use sokoban_wire::Import;
use tracing::Instrument;
use utoipa::{IntoParams, ToSchema};

use super::collections;
use super::upload;
use crate::app::App;
use crate::files::{self, Submission};
use crate::http::request::auth::Login;
use crate::http::request::extract::Params;
use crate::http::request::submission::UploadParams;
use crate::problem::Problem;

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
        (status = 415, description = "`unsupported_encoding`"),
        (status = 422, description = "`invalid_collection`, `newlines_stripped` or `invalid_field`"),
        (status = 503, description = "`queue_full` or `unavailable`"),
    ))]
pub(super) async fn import(
    State(app): State<App>,
    Login(user): Login,
    Params(params): Params<ImportParams>,
    submission: Submission,
) -> Result<impl IntoResponse, Problem> {
    upload::ensure_room(&app)?;
    let place = app.imports.enter().await?;
    let import = async move {
        let _place = place;
        files::import::store(&app, &user, submission, params.exact.unwrap_or(false)).await
    };
    // A task of its own, so that a client that hangs up leaves no maps without their collection.
    let import = tokio::spawn(import.in_current_span()).await??;
    let location = import
        .collection_id
        .map(|id| [(LOCATION, collections::path(id))]);
    Ok((StatusCode::CREATED, location, Json(import)))
}
