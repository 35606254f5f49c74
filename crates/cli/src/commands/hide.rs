//! `sokoban hide-solutions`.

use std::process::ExitCode;

use anyhow::ensure;
use chrono::{DateTime, Utc};
use clap::ArgGroup;
use sokoban_client::{Link, Map};
use sokoban_program::{note, print_line};

use crate::service::Service;
use crate::values;

/// Keep the solutions and hints of your maps from other players until some time
#[derive(clap::Args)]
#[command(group = ArgGroup::new("maps").required(true))]
#[command(group = ArgGroup::new("when").required(true))]
pub(crate) struct HideSolutions {
    /// The map's id or link
    #[arg(group = "maps", value_parser = Link::to_map)]
    id: Option<Link>,
    /// All your maps in this collection of yours
    #[arg(long, group = "maps", value_name = "ID", value_parser = Link::to_collection)]
    collection: Option<Link>,
    /// Such as '2027-01-05 18:00', in this machine's zone, or 2027-01-05T17:00:00Z
    #[arg(long, group = "when", value_name = "TIME", value_parser = values::time)]
    until: Option<String>,
    /// Show them again now
    #[arg(long, group = "when")]
    off: bool,
}

impl HideSolutions {
    pub(crate) fn run(&self, service: &Service) -> anyhow::Result<ExitCode> {
        let (client, until) = (service.client()?, self.until.as_deref());
        if let Some(until) = until {
            ensure!(
                until.parse::<DateTime<Utc>>()? > Utc::now(),
                "{until} has passed: give a later time, or --off to show the solutions"
            );
        }
        let mut maps = String::new();
        if let Some(link) = &self.id {
            let (client, id) = (client.follow(link)?, link.id());
            client.hide_solution(id, until)?;
            maps = format!("map {id}");
        } else if let Some(link) = &self.collection {
            let (client, id) = (client.follow(link)?, link.id());
            client.hide_solutions(id, until)?;
            maps = format!("your maps in collection {id}");
            warn_of_shown(&client.collection_maps(id)?, until);
        }
        let state = until.map_or("shown".to_owned(), |until| format!("hidden until {until}"));
        print_line(format_args!(
            "the solutions and hints of {maps} are {state}"
        ))?;
        Ok(ExitCode::SUCCESS)
    }
}

fn warn_of_shown(maps: &[Map], until: Option<&str>) {
    let is_shown = |map: &&Map| map.solution_hidden_until.as_deref() < until;
    for map in maps.iter().filter(is_shown) {
        note(format_args!(
            "warning: map {} ({}) is not yours, so its solution is not hidden",
            map.id, map.title
        ));
    }
}
