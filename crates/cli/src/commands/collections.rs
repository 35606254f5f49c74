//! `sokoban collections`.

use std::process::ExitCode;

use sokoban_client::Collection;
use sokoban_program::{note, print};

use crate::output::print_json;
use crate::pages;
use crate::service::Service;
use crate::table::table;
use crate::values;

/// Find collections on the service, the newest first
#[derive(clap::Args)]
pub(crate) struct Collections {
    /// Words to find, whatever their case and accents. Without any, every collection matches
    words: Vec<String>,
    /// List at most this many collections
    #[arg(long, value_name = "N", default_value = "20", value_parser = values::positive)]
    limit: usize,
    /// Print a line of JSON for each collection
    #[arg(long)]
    json: bool,
}

impl Collections {
    pub(crate) fn run(&self, service: &Service) -> anyhow::Result<ExitCode> {
        let (client, words) = (service.client()?, self.words.join(" "));
        let mut rows = Vec::new();
        let fetch =
            |limit, cursor: Option<String>| client.collections(&words, limit, cursor.as_deref());
        let has_more = pages::walk(&client, self.limit, fetch, |collection| {
            rows.push(cells(collection));
            match self.json {
                true => print_json(collection),
                false => Ok(()),
            }
        })?;
        if rows.is_empty() {
            note("no collection matches");
        } else if !self.json {
            let headings = [">id", "title", "designer", "uploader", ">levels"];
            print(table(headings, &rows))?;
        }
        if has_more {
            note(pages::MORE);
        }
        Ok(ExitCode::SUCCESS)
    }
}

fn cells(collection: &Collection) -> [String; 5] {
    [
        collection.id.to_string(),
        collection.title.clone(),
        collection.designer.clone().unwrap_or_default(),
        collection.author.clone().unwrap_or_default(),
        collection.count.to_string(),
    ]
}
