//! `sokoban download`.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::bail;
use sokoban_client::Map;
use sokoban_engine::Level;
use sokoban_files::{file_name, write_file};
use sokoban_formats::{Collection, Entry, Format, write};
use sokoban_program::{note, print};

use crate::output::credited;
use crate::service::Service;
use crate::values;

const NOT_XOP: &str =
    "starts with a box or the player on a storage location, which XOP cannot write";

/// Fetch a stored map, exactly as it was drawn
#[derive(clap::Args)]
pub(crate) struct Download {
    /// The map's id
    id: u64,
    /// The format to write [default: xop if that can hold the map, else xsb]
    #[arg(long, value_name = "FORMAT", ignore_case = true,
        value_parser = values::format(values::ALL_FORMATS))]
    to: Option<Format>,
    /// Write to this file instead of standard output
    #[arg(long, short, value_name = "PATH")]
    out: Option<PathBuf>,
}

impl Download {
    pub(crate) fn run(&self, service: &Service) -> anyhow::Result<ExitCode> {
        let (map, level) = service.client()?.playable_map(self.id)?;
        let id = map.id;
        let text = match (self.to, map.covered_storages.is_empty()) {
            (None | Some(Format::Xop), true) => map.grid.clone(),
            (Some(Format::Xop), false) => {
                bail!("map {id} {NOT_XOP} [not_xop]. Use --to xsb, sok or slc")
            }
            (None, false) => {
                note(format_args!("writing XSB: map {id} {NOT_XOP}"));
                with_credit(&map, &level, Format::Xsb)
            }
            (Some(format), _) => with_credit(&map, &level, format),
        };
        match self.out.as_deref().filter(|path| path.as_os_str() != "-") {
            Some(path) => {
                write_file(path, text)?;
                note(format_args!(
                    "saved map {id} ({}) as {}",
                    credited(&map),
                    file_name(path)
                ));
            }
            None => print(text)?,
        }
        Ok(ExitCode::SUCCESS)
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
