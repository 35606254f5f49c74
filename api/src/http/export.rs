//! A map or a collection as one file.

use std::collections::HashMap;

use axum::extract::State;
use axum::http::HeaderMap;
use axum::http::header::{CONTENT_DISPOSITION, CONTENT_TYPE};
use axum::response::{IntoResponse, Response};
use serde::Deserialize;
use sokoban_engine::printable;
use sokoban_formats::{Entry, Format};
use sokoban_wire::{Collection, Map, Remark};
use utoipa::{IntoParams, ToSchema};

use super::extract::{Id, Params};
use super::problem::Problem;
use super::tagged::tagged;
use crate::app::App;
use crate::store::{Slice, Window};

/// The most text that is held for one file.
const MAX_BYTES: usize = 16 << 20;
const BATCH_MAPS: u32 = 32;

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
    request: HeaderMap,
) -> Result<Response, Problem> {
    let format = params.format.map_or(Format::Xop, Format::from);
    let map = id.map(&app).await?;
    ensure_writable(&map, format)?;
    let text = if format == Format::Xop {
        map.grid.clone()
    } else {
        let write = move || {
            let file = sokoban_formats::Collection::new(vec![entry(&map, None)?]);
            Ok::<_, Problem>(sokoban_formats::write(&file, format).text)
        };
        app.cpu.run(write).await??
    };
    Ok(tagged(&request, format.media_type(), text))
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
        (status = 409, description = "`not_xop`: a map has covered storage locations"),
        (status = 413, description = "`too_large`: the file, or its maps as stored, would be over 16 MiB"),
    ))]
pub(super) async fn export(
    State(app): State<App>,
    id: Id,
    Params(params): Params<ExportParams>,
) -> Result<impl IntoResponse, Problem> {
    let format = params.format.map_or(Format::Sok, Format::from);
    let collection = id.collection(&app).await?;
    let name = format!("{}.{}", file_stem(&collection), format.extension());
    let _place = app.exports.enter().await?;
    let entries = entries(&app, &collection, format).await?;
    let text = app
        .cpu
        .run(move || write(&collection, entries, format))
        .await?;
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

fn write(collection: &Collection, entries: Vec<Entry>, format: Format) -> String {
    let mut file = sokoban_formats::Collection::new(entries);
    file.title = Some(collection.title.clone());
    let mut remarks = Vec::new();
    // A level with no author would inherit the file's.
    if file.entries.iter().all(|entry| entry.author().is_some()) {
        file.author.clone_from(&collection.designer);
    } else {
        remarks.extend(
            collection
                .designer
                .iter()
                .map(|name| format!("Designed by {name}")),
        );
    }
    remarks.extend(
        collection
            .author
            .iter()
            .map(|name| format!("Uploaded by {name}")),
    );
    for (fate, levels) in [
        ("missing", &collection.missing),
        ("replaced", &collection.replaced),
    ] {
        remarks.extend(levels.iter().map(
            |Remark {
                 level,
                 title,
                 reason,
             }| { format!("Level {level} ({title}) is {fate}: {reason}") },
        ));
    }
    let remarks: Vec<_> = remarks.iter().map(|line| printable(line)).collect();
    file.notes = format!("{}\n\n{}", collection.description, remarks.join("\n"));
    let mut text = sokoban_formats::write(&file, format).text;
    // XSB has no notes, so the remarks follow the title as comments.
    if format == Format::Xsb {
        let comments: String = remarks
            .iter()
            .map(|line| format!("; Note: {line}\n"))
            .collect();
        text.insert_str(
            text.find("\n\n").map_or(text.len(), |end| end + 1),
            &comments,
        );
    }
    text
}

async fn entries(
    app: &App,
    collection: &Collection,
    format: Format,
) -> Result<Vec<Entry>, Problem> {
    // Only a level that stands elsewhere than its number says needs the number spelled out.
    let numbers = collection.map_ids.iter().zip(&collection.numbers).zip(1..);
    let shifted = numbers.filter(|&((_, &number), place)| number != place);
    let mut shifted: HashMap<_, _> = shifted.map(|((&id, &number), _)| (id, number)).collect();
    let (mut entries, mut bytes) = (Vec::new(), 0);
    let mut window = Window {
        after: None,
        limit: BATCH_MAPS,
    };
    loop {
        let Slice { items, next } = app.store.members(collection.id as i64, window).await?;
        let mut maps = Vec::new();
        for map in items {
            ensure_writable(&map, format)?;
            bytes += map.grid.len() + map.description.len();
            maps.push((shifted.remove(&map.id), map));
        }
        fits(bytes)?;
        let convert = move || {
            let entries = maps.iter().map(|(number, map)| entry(map, *number));
            entries.collect::<Result<Vec<_>, _>>()
        };
        entries.extend(app.cpu.run(convert).await??);
        window.after = next;
        if next.is_none() {
            return Ok(entries);
        }
    }
}

fn ensure_writable(map: &Map, format: Format) -> Result<(), Problem> {
    if format != Format::Xop || map.covered_storages.is_empty() {
        return Ok(());
    }
    Err(Problem::not_xop(
        map.id,
        "ask for `?format=xsb`, `sok` or `slc`",
    ))
}

/// A `number` goes before the title, the one text that every format keeps.
fn entry(map: &Map, number: Option<usize>) -> Result<Entry, Problem> {
    let title = match number {
        Some(number) if !map.title.ends_with(&format!(" {number}")) => {
            format!("{number}. {}", map.title)
        }
        _ => map.title.clone(),
    };
    let (author, notes) = map.author_and_notes();
    let entry = Entry::new(&map.level()?).with_title(&title);
    Ok(entry.with_author(author).with_notes(&notes))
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
