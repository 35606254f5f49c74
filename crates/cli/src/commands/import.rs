//! `sokoban upload --collection`.

use std::path::Path;
use std::process::ExitCode;

use sokoban_client::{Client, Import, MAX_IMPORT_BYTES, credit};
use sokoban_engine::count;
use sokoban_files::read_file;
use sokoban_formats::Collection;
use sokoban_program::{exit_after, note, print_line};

use super::upload::{NO_DESIGNER, title_from_name};
use crate::input;
use crate::output::{label, print_reply};
use crate::service::Service;

pub(super) fn run(
    file: &Path,
    title: Option<&str>,
    designer: Option<&str>,
    json: bool,
    service: &Service,
) -> anyhow::Result<ExitCode> {
    let bytes = read_file(file, MAX_IMPORT_BYTES)?;
    let collection = input::parse(&bytes, file)?;
    let file_name = title_from_name(file).filter(|_| collection.title.is_none());
    let client = service.client()?;
    // Checked here so that no large file is sent in vain.
    anyhow::ensure!(
        client.is_logged_in(),
        "uploading a collection needs a login. Run `sokoban login` or `sokoban register`"
    );
    let import = client.import_exactly(&bytes, title.or(file_name.as_deref()), designer)?;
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
        print_text(&import, &collection, credit, &client)
    };
    let code = exit_after(printed, 0)?;
    anyhow::ensure!(
        import.collection_id.is_some(),
        "no level could be stored: each was skipped"
    );
    Ok(code)
}

fn print_text(
    import: &Import,
    file: &Collection,
    credit: Option<String>,
    client: &Client,
) -> anyhow::Result<()> {
    for map in &import.imported {
        let label = label(map.level, map.title.as_deref());
        let own = file.entry(map.level).ok().and_then(|entry| entry.author());
        let other = own.filter(|&own| Some(own) != file.author.as_deref());
        let by = other.map(|name| format!(", by {name}")).unwrap_or_default();
        print_line(format_args!("{label}: stored as map {}{by}", map.id))?;
        if let Some(change) = &map.note {
            note(format_args!("{label}: {change}"));
        }
    }
    for level in &import.skipped {
        let label = label(level.level, level.title.as_deref());
        note(format_args!("{label} skipped: {}", level.reason));
    }
    if let Some(id) = import.collection_id {
        let by = credit.map(|credit| format!("\n{credit}"));
        print_line(format_args!(
            "collection {id}: {} stored, {} skipped{}\nweb page: {}",
            count(import.imported.len(), "level", "levels"),
            import.skipped.len(),
            by.unwrap_or_default(),
            client.collection_page(id)
        ))?;
    }
    Ok(())
}
