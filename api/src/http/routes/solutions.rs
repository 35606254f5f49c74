//! A player's solutions as a file, in both directions.

use std::io;

use axum::Json;
use axum::body::Body;
use axum::extract::State;
use axum::http::header::{CONTENT_DISPOSITION, CONTENT_TYPE};
use axum::response::IntoResponse;
use futures_util::TryStreamExt;
use serde::Deserialize;
use sokoban_formats::Format;
use sokoban_wire::GameReports;
use utoipa::{IntoParams, ToSchema};

use crate::access::Viewer;
use crate::app::App;
use crate::files::{Submission, export, saved_games};
use crate::http::request::auth::Login;
use crate::http::request::extract::Params;
use crate::http::request::viewer::KeyParam;
use crate::problem::Problem;

/// A file of solutions as a form.
#[derive(ToSchema)]
#[expect(
    dead_code,
    reason = "it only describes the form in the OpenAPI document"
)]
struct FormSolutions {
    #[schema(format = Binary)]
    file: String,
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub(super) struct FileParams {
    /// Marks every game as assisted, not only those whose title ends with `(assisted)`.
    assisted: Option<bool>,
}

/// Submit every game saved in a file, each to the stored map of its puzzle
///
/// It stores no map and no collection. Any content type but multipart is read as the file itself.
#[utoipa::path(post, path = "/solutions", tag = "records", params(FileParams, KeyParam),
    request_body(content(
        (String = "text/plain", example = "######\n#@$ .#\n######\n\nSolution\nRR\n"),
        (FormSolutions = "multipart/form-data"),
    )),
    security(("token" = [])),
    responses(
        (status = 200, description = "What became of each saved game", body = GameReports),
        (status = 413, description = "`too_large`"),
        (status = 415, description = "`unsupported_encoding`"),
        (status = 422, description = "`invalid_collection`, `newlines_stripped` or `invalid_field`"),
    ))]
pub(super) async fn submit_file(
    State(app): State<App>,
    Login(user): Login,
    Params(params): Params<FileParams>,
    viewer: Viewer,
    submission: Submission,
) -> Result<Json<GameReports>, Problem> {
    let _place = app.imports.enter().await?;
    let games = saved_games::submit(
        &app,
        &user,
        &viewer,
        submission,
        params.assisted.unwrap_or(false),
    )
    .await?;
    Ok(Json(GameReports { games }))
}

/// Download your records by both measures, with their maps, as one SOK file
#[utoipa::path(get, path = "/me/solutions/export", tag = "records", security(("token" = [])),
    responses((status = 200, description = "The file, which is empty if you have solved no map",
        body = String, content_type = "text/plain")))]
pub(super) async fn own_solutions(
    State(app): State<App>,
    Login(user): Login,
    viewer: Viewer,
) -> Result<impl IntoResponse, Problem> {
    // Any of the maps may be private.
    viewer.expose();
    // A name has only ASCII letters, digits, `_`, `.` and `-`.
    let attachment = format!("attachment; filename=\"{}-solutions.sok\"", user.name);
    let headers = [
        (CONTENT_TYPE, Format::Sok.media_type().to_owned()),
        (CONTENT_DISPOSITION, attachment),
    ];
    // The status has been sent by then, so a failure breaks the connection.
    let parts = export::records_file(app, user).await?;
    let parts = parts.map_err(|_| io::Error::other("the export failed"));
    Ok((headers, Body::from_stream(parts)))
}
