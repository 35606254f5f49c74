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
use crate::store::{Slice, Window};

/// The most text that is held for one file.
const MAX_BYTES: usize = 16 << 20;
const BATCH_MAPS: u32 = 32;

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
        (status = 413, description = "`too_large`: the file, or its maps as stored, would be over 16 MiB"),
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
    let _place = app.exports.enter().await?;
    // It names no author, whom every level without one would inherit.
    let mut file = sokoban_formats::Collection::new(entries(&app, collection.id).await?);
    file.title = Some(collection.title);
    file.notes = collection.description;
    let write = move || sokoban_formats::write(&file, format).text;
    let text = app.cpu.run(write).await?;
    fits(text.len())?;
    let headers = [
        (CONTENT_TYPE, format.media_type().to_owned()),
        (
            CONTENT_DISPOSITION,
            format!("attachment; filename=\"{name}\""),
        ),
    ];
    Ok((headers, text))
}

async fn entries(app: &App, id: i64) -> Result<Vec<Entry>, Problem> {
    let (mut entries, mut bytes) = (Vec::new(), 0);
    let mut window = Window {
        after: None,
        limit: BATCH_MAPS,
    };
    loop {
        let Slice { items, next } = app.store.members(id, window).await?;
        let sizes = items
            .iter()
            .map(|map| map.grid.len() + map.description.len());
        bytes += sizes.sum::<usize>();
        fits(bytes)?;
        let convert = move || items.iter().map(entry).collect::<Result<Vec<_>, _>>();
        entries.extend(app.cpu.run(convert).await??);
        window.after = next;
        if next.is_none() {
            return Ok(entries);
        }
    }
}

fn entry(map: &Map) -> Result<Entry, Problem> {
    let author = map.designer.as_deref().or(map.author.as_deref());
    Ok(Entry::new(&level_of(map)?)
        .with_title(&map.title)
        .with_author(author.unwrap_or_default())
        .with_notes(&map.description))
}

fn fits(bytes: usize) -> Result<(), Problem> {
    if bytes <= MAX_BYTES {
        return Ok(());
    }
    let most = MAX_BYTES >> 20;
    let detail = format!("the collection is over {most} MiB: get its maps page by page");
    Err(Problem::too_large(detail))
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
