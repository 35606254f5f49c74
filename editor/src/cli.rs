//! The `sokoban-editor` command line.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::bail;
use clap::Parser;
use sokoban_client::{Client, Link};

use crate::file::Opened;
use crate::shell;

const PROGRAM: &str = "sokoban-editor";
const DETAILS: &str = "\
Type # (wall), X (box), O (storage location), P (player) and spaces; Enter starts the next row.
Ctrl-S saves, Ctrl-T test-plays, Ctrl-U uploads, Ctrl-Q quits, and ? lists every key.";

/// Draw a Sokoban map, and see whether it can be won as you draw.
#[derive(Debug, Parser)]
#[command(name = PROGRAM, version, after_help = DETAILS)]
struct Args {
    /// A map or a collection to open or start
    file: Option<PathBuf>,

    /// The level of the collection to start on, from 1 [default: 1]
    #[arg(long, value_name = "N", requires = "file")]
    level: Option<usize>,

    /// Start from a copy of this map on the service
    #[arg(long, value_name = "ID", conflicts_with = "file", value_parser = Link::to_map)]
    remote: Option<Link>,

    /// The share key of that map, unless its link stands for its ID [default: SOKOBAN_KEY]
    #[arg(long, value_name = "KEY", requires = "remote")]
    key: Option<String>,

    /// Upload new maps and collections as private ones [default: only a copy of a private map]
    #[arg(long)]
    private: bool,

    /// The service [default: SOKOBAN_SERVER, else the config file, else http://127.0.0.1:8080]
    #[arg(long, value_name = "URL")]
    server: Option<String>,
}

/// Runs `sokoban-editor` on the process's arguments.
pub fn main() -> ExitCode {
    sokoban_program::run(PROGRAM, run)
}

fn run(args: Args) -> anyhow::Result<ExitCode> {
    sokoban_config::warn_of_unknown_keys();
    let mut client = Client::find(args.server.as_deref())?.with_key(args.key.as_deref());
    let mut is_private = args.private;
    let opened = match (args.file, args.remote) {
        (Some(path), _) if path.as_os_str() == "-" => {
            bail!("standard input carries the keys: name a file, or paste the map into the editor")
        }
        (Some(path), _) => Opened::read(&path, args.level)?,
        (None, Some(link)) => {
            let id = link.id();
            client = client.follow(&link)?;
            let (map, level) = client.playable_map(id)?;
            is_private |= map.visibility.is_private();
            let mut opened = Opened::copy_of(level.draft().clone(), &map.title);
            let credit = map.credit();
            opened.remark = credit.map(|credit| format!("A copy of map {id} {credit}."));
            let details = opened.set.details_mut();
            details.designer = map.designer.unwrap_or_default();
            details.description = map.description;
            details.tags = map.tags.join(", ");
            opened
        }
        (None, None) => Opened::default(),
    };
    if is_private {
        client = client.uploading_privately();
    }
    shell::run(opened, &client)?;
    Ok(ExitCode::SUCCESS)
}
