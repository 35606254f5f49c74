//! Downloading a map or a collection.

use axum::extract::State;
use axum::http::header::{CONTENT_DISPOSITION, CONTENT_TYPE};
use axum::response::{IntoResponse, Response};
use serde::Deserialize;
use sokoban_formats::Format;
use sokoban_wire::Collection;
use utoipa::{IntoParams, ToSchema};

use crate::app::App;
use crate::files::export::{collection_file, map_file};
use crate::http::request::conditions::Conditions;
use crate::http::request::extract::{Id, Params};
use crate::problem::Problem;
use crate::spoilers::Asker;

#[derive(Clone, Copy, Deserialize, ToSchema)]
#[serde(rename_all = "lowercase")]
enum FileFormat {
    Sok,
    Xsb,
    Slc,
    Xop,
}

impl From<FileFormat> for Format {
    fn from(format: FileFormat) -> Self {
        match format {
            FileFormat::Sok => Self::Sok,
            FileFormat::Xsb => Self::Xsb,
            FileFormat::Slc => Self::Slc,
            FileFormat::Xop => Self::Xop,
        }
    }
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub(super) struct RawParams {
    /// `xop` by default.
    #[param(inline)]
    format: Option<FileFormat>,
}

/// Get a map as a playable file
#[utoipa::path(get, path = "/maps/{id}/raw", tag = "maps", params(Id, RawParams), responses(
    (status = 200, description = "The file",
        content((String = "text/plain"), (String = "application/xml")), headers(("ETag" = String))),
    (status = 304, description = "`If-None-Match` names it"),
    (status = 404, description = "`not_found`"),
    (status = 409, description = "`not_xop`: the map has covered storage locations"),
))]
pub(super) async fn raw(
    State(app): State<App>,
    id: Id,
    Params(params): Params<RawParams>,
    conditions: Conditions,
) -> Result<Response, Problem> {
    let format = params.format.map_or(Format::Xop, Format::from);
    let text = map_file(&app, id.map(&app).await?, format).await?;
    Ok(conditions.reply(format.media_type(), text))
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub(super) struct ExportParams {
    /// `sok` by default.
    #[param(inline)]
    format: Option<FileFormat>,
    /// Adds each map's best known solution by each measure, unless it is hidden from the caller.
    /// Only `sok` can hold them. The caller's later wins on those maps count as assisted.
    solutions: Option<bool>,
}

/// Download a collection as one file
#[utoipa::path(get, path = "/collections/{id}/export", tag = "collections", params(Id, ExportParams),
    security((), ("token" = [])),
    responses(
        (status = 200, description = "The file",
            content((String = "text/plain"), (String = "application/xml"))),
        (status = 404, description = "`not_found`"),
        (status = 409, description = "`not_xop`: a map has covered storage locations"),
        (status = 413, description = "`too_large`: the file, or its maps as stored, would be over 16 MiB"),
    ))]
pub(super) async fn export(
    State(app): State<App>,
    id: Id,
    Params(params): Params<ExportParams>,
    asker: Asker,
) -> Result<impl IntoResponse, Problem> {
    let format = params.format.map_or(Format::Sok, Format::from);
    let with_solutions = params.solutions.unwrap_or(false);
    if with_solutions && format != Format::Sok {
        return Err(Problem::bad_request(format!(
            "{format} cannot hold solutions: ask for `format=sok`"
        )));
    }
    let collection = id.collection(&app).await?;
    let name = format!("{}.{}", file_stem(&collection), format.extension());
    let text = collection_file(&app, collection, format, with_solutions.then_some(&asker)).await?;
    let headers = [
        (CONTENT_TYPE, format.media_type().to_owned()),
        (
            CONTENT_DISPOSITION,
            format!("attachment; filename=\"{name}\""),
        ),
    ];
    Ok((headers, text))
}

/// The title's ASCII letters and digits, which are safe in a header and in any file system.
pub(super) fn file_stem(collection: &Collection) -> String {
    let words = collection.title.split(|c: char| !c.is_ascii_alphanumeric());
    let words: Vec<_> = words.filter(|word| !word.is_empty()).collect();
    if words.is_empty() {
        return format!("collection-{}", collection.id);
    }
    format!("{:.60}", words.join("-").to_ascii_lowercase())
}
