//! `sokoban leaderboard`.

use std::process::ExitCode;

use sokoban_client::{By, Client, Link, Record, Table};
use sokoban_program::{note, print};
use sokoban_solver::Measure;

use crate::output::print_json;
use crate::service::Service;
use crate::table::table;
use crate::values;

const LARGEST_PAGE: usize = 100;

/// Show the table of a map, of a collection or of the whole service
#[derive(clap::Args)]
pub(crate) struct Leaderboard {
    /// A map's id or link
    #[arg(conflicts_with_all = ["collection", "until", "csv"], value_parser = Link::to_map)]
    id: Option<Link>,
    /// Add up the records on this collection's maps
    #[arg(long, value_name = "ID", value_parser = Link::to_collection)]
    collection: Option<Link>,
    /// What counts first; the other count breaks ties
    #[arg(long, default_value = "pushes", value_parser = values::measure())]
    by: Measure,
    /// Leave out records won with a hint, or after seeing a solution
    #[arg(long)]
    unassisted: bool,
    /// The collection's table as it stood then, such as '2027-01-05 18:00' or 2027-01-05T17:00:00Z
    #[arg(long, value_name = "TIME", requires = "collection", value_parser = values::time)]
    until: Option<String>,
    /// The most lines to show
    #[arg(long, value_name = "N", default_value_t = 100, value_parser = values::positive)]
    limit: usize,
    /// Print the collection's whole table as CSV
    #[arg(long, requires = "collection", conflicts_with_all = ["limit", "json"])]
    csv: bool,
    /// Print a line of JSON for each player
    #[arg(long)]
    json: bool,
}

impl Leaderboard {
    pub(crate) fn run(self, service: &Service) -> anyhow::Result<ExitCode> {
        let mut client = service.client()?;
        if let Some(link) = self.id.as_ref().or(self.collection.as_ref()) {
            client = client.follow(link)?;
        }
        let mut wanted = Table::default();
        wanted.map = self.id.as_ref().map(Link::id);
        wanted.collection = self.collection.as_ref().map(Link::id);
        wanted.until = self.until;
        wanted.assisted = self.unassisted.then_some(false);
        wanted.by = match self.by {
            Measure::Pushes => By::Pushes,
            Measure::Moves => By::Moves,
        };
        if self.csv {
            print(client.table_as_csv(&wanted)?)?;
            return Ok(ExitCode::SUCCESS);
        }
        let (lines, has_more) = fetch(&client, wanted, self.limit)?;
        if lines.is_empty() {
            note("no record counts in this table");
        } else if self.json {
            lines.iter().try_for_each(print_json)?;
        } else {
            let first = if self.id.is_some() { "when" } else { ">solved" };
            let rows: Vec<_> = lines.iter().map(cells).collect();
            print(table(
                [">rank", "player", first, ">pushes", ">moves", "assisted"],
                &rows,
            ))?;
        }
        if has_more {
            note("there are more: raise --limit");
        }
        Ok(ExitCode::SUCCESS)
    }
}

/// Up to `limit` lines, and whether more follow.
fn fetch(client: &Client, mut table: Table, limit: usize) -> anyhow::Result<(Vec<Record>, bool)> {
    let mut lines = Vec::new();
    loop {
        let wanted = limit - lines.len();
        table.limit = Some(wanted.min(LARGEST_PAGE));
        let page = client.table(&table)?;
        let is_last = page.next_cursor.is_none() || page.items.is_empty();
        lines.extend(page.items.into_iter().take(wanted));
        if is_last || lines.len() == limit {
            return Ok((lines, !is_last));
        }
        table.cursor = page.next_cursor;
    }
}

fn cells(line: &Record) -> [String; 6] {
    let assisted = match (line.assisted, line.assisted_maps.zip(line.solved)) {
        (false, _) => String::new(),
        (true, Some((maps, solved))) => format!("{maps} of {solved}"),
        (true, None) => "yes".to_owned(),
    };
    [
        line.rank.to_string(),
        line.user.clone(),
        (line.solved).map_or_else(|| line.created_at.clone(), |solved| solved.to_string()),
        line.pushes.to_string(),
        line.moves.to_string(),
        assisted,
    ]
}
