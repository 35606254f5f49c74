//! `sokoban solutions`.

mod export;
mod import;

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::bail;
use sokoban_engine::printable;
use sokoban_progress::{Progress, ProgressFile};

use crate::service::Service;

/// Write your best solutions with their levels as SOK, or import solutions into the game
#[derive(clap::Args)]
pub(crate) struct Solutions {
    /// Write to this file instead of standard output
    #[arg(long, short, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Write your solutions on the service, not those of the game. It needs a login
    #[arg(long)]
    remote: bool,
    /// Add the solutions saved in this file to the game's progress, where they beat your best
    #[arg(long, value_name = "FILE", conflicts_with_all = ["out", "remote"])]
    import: Option<PathBuf>,
    /// The game's player [default: the one who played last]
    #[arg(long, value_name = "NAME", conflicts_with = "remote")]
    player: Option<String>,
    /// With --import, print a line of JSON for each saved game
    #[arg(long, requires = "import", conflicts_with_all = ["out", "remote"])]
    json: bool,
}

impl Solutions {
    pub(crate) fn run(&self, service: &Service) -> anyhow::Result<ExitCode> {
        if self.remote {
            return export::save(&export::remote(&service.client()?)?, self.out.as_deref());
        }
        let file = ProgressFile::of_user()?;
        let progress = file.load()?;
        let player = self.player(&progress)?;
        match &self.import {
            Some(path) => import::run(path, &player, progress, &file, self.json),
            None => export::save(&export::local(&player, &progress)?, self.out.as_deref()),
        }
    }

    /// A name that the game does not know is refused, so that a typo adds no player.
    fn player(&self, progress: &Progress) -> anyhow::Result<String> {
        let mut names: Vec<_> = progress.standings().iter().map(|line| line.name).collect();
        let name = self.player.as_deref().unwrap_or(progress.last_player());
        if name == progress.last_player() || names.contains(&name) {
            return Ok(name.to_owned());
        }
        if names.is_empty() {
            names.push(progress.last_player());
        }
        bail!(
            "the game has no player called {}. Choose from {}, or add one under its Settings",
            printable(name),
            printable(&names.join(", "))
        )
    }
}
