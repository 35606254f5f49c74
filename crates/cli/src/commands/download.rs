//! `sokoban download`.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, bail, ensure};
use sokoban_client::{Client, Link, Map};
use sokoban_engine::{Level, count};
use sokoban_files::{file_name, write_file};
use sokoban_formats::{Collection, Entry, Format, write};
use sokoban_program::{note, print};

use crate::output::credited;
use crate::service::Service;
use crate::values;

const NOT_XOP: &str =
    "starts with a box or the player on a storage location, which XOP cannot write";
const OTHER_FORMATS: &str = "[not_xop]. Use --to xsb, sok or slc";

/// Fetch a stored map, exactly as it was drawn, or a whole collection
#[derive(clap::Args)]
pub(crate) struct Download {
    /// The map's id or link
    #[arg(required_unless_present = "collection", value_parser = Link::to_map)]
    id: Option<Link>,
    /// Fetch this collection instead, as one file
    #[arg(long, value_name = "ID", conflicts_with = "id", value_parser = Link::to_collection)]
    collection: Option<Link>,
    /// The format to write [default: xop if that can hold the map, else xsb; for a collection, the one that PATH ends in, else sok]
    #[arg(long, value_name = "FORMAT", ignore_case = true,
        value_parser = values::format(values::ALL_FORMATS))]
    to: Option<Format>,
    /// Write to this file instead of standard output
    #[arg(long, short, value_name = "PATH")]
    out: Option<PathBuf>,
}

impl Download {
    pub(crate) fn run(&self, service: &Service) -> anyhow::Result<ExitCode> {
        let link = self.collection.as_ref().or(self.id.as_ref());
        let link = link.context("give a map's id")?;
        let client = service.client()?.follow(link)?;
        let (text, name) = match self.collection {
            Some(_) => self.collection(&client, link.id())?,
            None => self.map(&client, link.id())?,
        };
        match self.out.as_deref().filter(|path| path.as_os_str() != "-") {
            Some(path) => {
                write_file(path, text)?;
                note(format_args!("saved {name} as {}", file_name(path)));
            }
            None => print(text)?,
        }
        Ok(ExitCode::SUCCESS)
    }

    /// The file's text, and what to call it.
    fn map(&self, client: &Client, id: u64) -> anyhow::Result<(String, String)> {
        let (map, level) = client.playable_map(id)?;
        let text = match (self.to, map.covered_storages.is_empty()) {
            (None | Some(Format::Xop), true) => map.grid.clone(),
            (Some(Format::Xop), false) => bail!("map {id} {NOT_XOP} {OTHER_FORMATS}"),
            (None, false) => {
                note(format_args!("writing XSB: map {id} {NOT_XOP}"));
                with_credit(&map, &level, Format::Xsb)
            }
            (Some(format), _) => with_credit(&map, &level, format),
        };
        if let Some(new) = map.revised_by {
            note(format_args!("map {id} has been revised as map {new}"));
        }
        Ok((text, format!("map {id} ({})", credited(&map))))
    }

    fn collection(&self, client: &Client, id: u64) -> anyhow::Result<(String, String)> {
        let named = || Format::named_by(self.out.as_ref()?);
        let format = self.to.or_else(named).unwrap_or(Format::Sok);
        let stored = client.collection(id)?;
        ensure!(stored.count > 0, "collection {id} holds no map yet");
        let text = match client.export_collection(id, &format.to_string().to_lowercase()) {
            Err(error) if error.problem().is_some_and(|it| it.code == "not_xop") => {
                bail!("a level of collection {id} {NOT_XOP} {OTHER_FORMATS}")
            }
            text => text?,
        };
        let levels = count(stored.count as usize, "level", "levels");
        Ok((
            text,
            format!("collection {id} ({}, {levels})", stored.title),
        ))
    }
}

fn with_credit(map: &Map, level: &Level, format: Format) -> String {
    let (author, notes) = map.author_and_notes();
    let entry = Entry::new(level)
        .with_title(&map.title)
        .with_author(author)
        .with_notes(&notes);
    write(&Collection::new(vec![entry]), format).text
}
