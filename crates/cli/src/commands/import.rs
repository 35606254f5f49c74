//! `sokoban upload --collection`.

use std::path::Path;
use std::process::ExitCode;

use sokoban_client::{Client, Import, MAX_IMPORT_BYTES, credit, update_summary};
use sokoban_engine::count;
use sokoban_files::read_file;
use sokoban_formats::Collection;
use sokoban_program::{exit_after, note, print_line};

use super::share::link_label;
use super::upload::{NO_DESIGNER, title_from_name};
use crate::input;
use crate::output::{label, print_reply};

pub(super) fn run(
    file: &Path,
    update: Option<u64>,
    title: Option<&str>,
    designer: Option<&str>,
    json: bool,
    client: impl FnOnce() -> Result<Client, sokoban_client::Error>,
) -> anyhow::Result<ExitCode> {
    let bytes = read_file(file, MAX_IMPORT_BYTES)?;
    let collection = input::parse(&bytes, file)?;
    let file_name = title_from_name(file).filter(|_| collection.title.is_none());
    let client = client()?;
    // Checked here so that no large file is sent in vain.
    anyhow::ensure!(
        client.is_logged_in(),
        "uploading a collection needs a login. Run `sokoban login` or `sokoban register`"
    );
    let import = match update {
        Some(id) => client.update_collection(id, &bytes, title, designer)?,
        None => client.import_exactly(&bytes, title.or(file_name.as_deref()), designer)?,
    };
    if let Some(id) = import.collection_id.filter(|_| file.is_file()) {
        remember(&client, file, id, update.is_some());
    }
    // Only the credit comes from here, so the report goes on without it.
    let stored = import
        .collection_id
        .and_then(|id| client.collection(id).ok());
    if designer.is_some_and(|name| !name.trim().is_empty())
        && stored
            .as_ref()
            .is_some_and(|stored| stored.designer.is_none())
    {
        note(NO_DESIGNER);
    }
    let credit =
        stored.and_then(|stored| credit(stored.designer.as_deref(), stored.author.as_deref()));
    let printed = if json {
        print_reply(import.as_sent())
    } else {
        print_text(&import, &collection, update.is_some(), credit, &client)
    };
    let code = exit_after(printed, 0)?;
    anyhow::ensure!(
        import.collection_id.is_some(),
        "no level could be stored: each was skipped"
    );
    Ok(code)
}

/// Notes the file's collection, which the editor then offers to update.
fn remember(client: &Client, file: &Path, id: u64, is_update: bool) {
    let earlier = client.collection_of(file).ok().flatten();
    if let Some(earlier) = earlier.filter(|&earlier| earlier != id && !is_update) {
        note(format_args!(
            "this file was collection {earlier} before, and is now collection {id} too. \
             To correct a collection instead, add --update ID"
        ));
    }
    if let Err(error) = client.remember_collection(file, id) {
        note(format_args!(
            "warning: the editor will not know this file's collection: {error}"
        ));
    }
}

fn print_text(
    import: &Import,
    file: &Collection,
    is_update: bool,
    credit: Option<String>,
    client: &Client,
) -> anyhow::Result<()> {
    for map in &import.imported {
        let label = label(map.level, map.title.as_deref());
        let own = file.entry(map.level).ok().and_then(|entry| entry.author());
        let other = own.filter(|&own| Some(own) != file.author.as_deref());
        let by = other.map(|name| format!(", by {name}")).unwrap_or_default();
        let old = map.revises.map(|old| format!(", revising map {old}"));
        let old = old.unwrap_or_default();
        print_line(format_args!("{label}: stored as map {}{old}{by}", map.id))?;
        if let Some(change) = &map.note {
            note(format_args!("{label}: {change}"));
        }
    }
    for level in &import.skipped {
        let label = label(level.level, level.title.as_deref());
        note(format_args!("{label} skipped: {}", level.reason));
    }
    for id in &import.removed {
        print_line(format_args!(
            "map {id}: out of the collection, but still stored"
        ))?;
    }
    if let Some(id) = import.collection_id {
        let stored = count(import.imported.len(), "level", "levels");
        let summary = match is_update {
            true => update_summary(import),
            false => format!("{stored} stored, {} skipped", import.skipped.len()),
        };
        let by = credit.map(|credit| format!("\n{credit}"));
        print_line(format_args!(
            "collection {id}: {summary}{}\nplay it: {}\n{}: {}",
            by.unwrap_or_default(),
            client.collection_command(id),
            link_label(&import.share_key),
            client.collection_page(id)
        ))?;
    }
    Ok(())
}
