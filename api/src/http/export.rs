//! A collection as one file.

use axum::extract::State;
use axum::http::header::{CONTENT_DISPOSITION, CONTENT_TYPE};
use axum::response::IntoResponse;
use serde::Deserialize;
use sokoban_formats::{Entry, Format};
use utoipa::{IntoParams, ToSchema};

use super::extract::{Id, Params};
use super::maps::level_of;
use super::problem::Problem;
use crate::app::App;
use crate::model::{Collection, Map};
use crate::store::Window;

/// The most text that is held for one file. Whatever an import stored fits.
const MAX_BYTES: usize = 32 << 20;

#[derive(Clone, Copy, Default, Deserialize, ToSchema)]
#[serde(rename_all = "lowercase")]
enum FileFormat {
    #[default]
    Sok,
    Xsb,
    Slc,
    Xop,
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub(super) struct ExportParams {
    /// `sok` by default.
    #[param(inline)]
    format: Option<FileFormat>,
}

/// Download a collection as one file
#[utoipa::path(get, path = "/collections/{id}/export", tag = "collections", params(Id, ExportParams),
    responses(
        (status = 200, description = "The file",
            content((String = "text/plain"), (String = "application/xml"))),
        (status = 404, description = "`not_found`"),
        (status = 413, description = "`too_large`: the file would be over 32 MiB"),
    ))]
pub(super) async fn export(
    State(app): State<App>,
    id: Id,
    Params(params): Params<ExportParams>,
) -> Result<impl IntoResponse, Problem> {
    let format = match params.format.unwrap_or_default() {
        FileFormat::Sok => Format::Sok,
        FileFormat::Xsb => Format::Xsb,
        FileFormat::Slc => Format::Slc,
        FileFormat::Xop => Format::Xop,
    };
    let collection = id.collection(&app).await?;
    let name = format!("{}.{}", file_stem(&collection), format.extension());
    let _place = app.bulk.enter().await?;
    let maps = all_members(&app, collection.id).await?;
    let text = app
        .cpu
        .run(move || write(collection, &maps, format))
        .await??;
    let headers = [
        (CONTENT_TYPE, format.media_type().to_owned()),
        (
            CONTENT_DISPOSITION,
            format!("attachment; filename=\"{name}\""),
        ),
    ];
    Ok((headers, text))
}

async fn all_members(app: &App, id: i64) -> Result<Vec<Map>, Problem> {
    let (mut maps, mut bytes) = (Vec::new(), 0);
    let mut window = Window {
        after: None,
        limit: 100,
    };
    loop {
        let slice = app.store.members(id, window).await?;
        let sizes = slice
            .items
            .iter()
            .map(|map| map.grid.len() + map.description.len());
        bytes += sizes.sum::<usize>();
        if bytes > MAX_BYTES {
            let most = MAX_BYTES >> 20;
            let detail = format!("the file would be over {most} MiB: get its maps page by page");
            return Err(Problem::too_large(detail));
        }
        maps.extend(slice.items);
        window.after = slice.next;
        if window.after.is_none() {
            return Ok(maps);
        }
    }
}

fn write(collection: Collection, maps: &[Map], format: Format) -> Result<String, Problem> {
    let entry = |map: &Map| {
        let entry = Entry::new(&level_of(map)?)
            .with_title(&map.title)
            .with_notes(&map.description);
        Ok(match map.designer.as_ref().or(map.author.as_ref()) {
            Some(author) => entry.with_author(author),
            None => entry,
        })
    };
    let entries: Result<_, Problem> = maps.iter().map(entry).collect();
    // It names no author, whom every level without one would inherit.
    let mut file = sokoban_formats::Collection::new(entries?);
    file.title = Some(collection.title);
    file.notes = collection.description;
    Ok(sokoban_formats::write(&file, format).text)
}

/// The title's ASCII letters and digits, which are safe in a header and in any file system.
fn file_stem(collection: &Collection) -> String {
    let words = collection.title.split(|c: char| !c.is_ascii_alphanumeric());
    let words: Vec<_> = words.filter(|word| !word.is_empty()).collect();
    if words.is_empty() {
        return format!("collection-{}", collection.id);
    }
    format!("{:.60}", words.join("-").to_ascii_lowercase())
}
