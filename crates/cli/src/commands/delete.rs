//! `sokoban delete`.

use std::io::{self, IsTerminal, Write};
use std::process::ExitCode;

use anyhow::Context;
use sokoban_client::Client;
use sokoban_engine::count;
use sokoban_program::{note, print_line};

use crate::output::credited;
use crate::service::Service;

/// The exit code when the answer is no.
const DECLINED: u8 = 1;

/// Delete a map of yours from the service, with its ratings and records
#[derive(clap::Args)]
#[command(after_help = "On a terminal it first says what will go with the map, and asks.")]
pub(crate) struct Delete {
    /// The map's id
    id: u64,
    /// Do not ask
    #[arg(long, short)]
    yes: bool,
}

impl Delete {
    pub(crate) fn run(&self, service: &Service) -> anyhow::Result<ExitCode> {
        let client = service.client()?;
        let can_ask = io::stdin().is_terminal() && io::stderr().is_terminal();
        if can_ask && !self.yes && !agrees(&self.warning(&client)?)? {
            note(format_args!("map {} was not deleted", self.id));
            return Ok(ExitCode::from(DECLINED));
        }
        client.delete_map(self.id)?;
        print_line(format_args!("deleted map {}", self.id))?;
        Ok(ExitCode::SUCCESS)
    }

    fn warning(&self, client: &Client) -> anyhow::Result<String> {
        let id = self.id;
        let (map, deletion) = client.deletion(id)?;
        let players = count(map.solved_by as usize, "player", "players");
        let ratings = count(map.rating.count as usize, "rating", "ratings");
        let mut lines = vec![
            format!("Map {id}: {}", credited(&map)),
            format!("The records of {players} and {ratings} will go with it, for good."),
        ];
        if let Some(deletion) = deletion {
            let collections = count(deletion.collections as usize, "collection", "collections");
            if deletion.collections > 0 {
                lines.push(format!("It will leave {collections}."));
            }
            let restored = deletion.restores;
            lines.extend(restored.map(|old| format!("Map {old}, which it revises, comes back.")));
            if map.revised_by.is_none() {
                lines.push(format!(
                    "To correct it and lose nothing: sokoban upload FILE --revise {id}"
                ));
            }
        }
        Ok(lines.join("\n"))
    }
}

fn agrees(warning: &str) -> anyhow::Result<bool> {
    write!(io::stderr(), "{warning}\nDelete it? [y/N] ")?;
    let mut answer = String::new();
    let read = io::stdin().read_line(&mut answer);
    read.context("cannot read the answer")?;
    Ok(matches!(&*answer.trim().to_lowercase(), "y" | "yes"))
}
