//! `sokoban download`.

use std::path::PathBuf;
use std::process::ExitCode;

use sokoban_program::{file_name, note, print, write_file};

use crate::service::Service;

/// Fetch a stored map as XOP text
#[derive(clap::Args)]
pub(crate) struct Download {
    /// The map's id
    id: u64,
    /// Write to this file instead of standard output
    #[arg(long, short, value_name = "PATH")]
    out: Option<PathBuf>,
}

impl Download {
    pub(crate) fn run(&self, service: &Service) -> anyhow::Result<ExitCode> {
        let (map, _) = service.client()?.playable_map(self.id)?;
        match self.out.as_deref().filter(|path| path.as_os_str() != "-") {
            Some(path) => {
                write_file(path, &map.grid)?;
                note(format_args!(
                    "saved map {} ({}) as {}",
                    map.id,
                    map.title,
                    file_name(path)
                ));
            }
            None => print(&map.grid)?,
        }
        Ok(ExitCode::SUCCESS)
    }
}
