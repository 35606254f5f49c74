//! `sokoban search`.

use std::process::ExitCode;

use serde::de::{DeserializeOwned, IntoDeserializer, value};
use sokoban_client::{Map, Sort, Status};
use sokoban_program::{note, print};

use crate::output::print_reply;
use crate::pages;
use crate::service::Service;
use crate::table::table;
use crate::values;

/// Find maps on the service
#[derive(clap::Args)]
pub(crate) struct Search {
    /// Words to find, whatever their case and accents. Without any, every map matches
    words: Vec<String>,
    /// Only maps with this verdict
    #[arg(long, value_parser = ["queued", "running", "solvable", "unsolvable", "unknown"])]
    status: Option<String>,
    /// Only the maps that this user uploaded
    #[arg(long, value_name = "NAME")]
    author: Option<String>,
    /// Only maps with this tag
    #[arg(long)]
    tag: Option<String>,
    /// From 0 to 100
    #[arg(long, value_name = "SCORE", value_parser = values::number)]
    min_difficulty: Option<f64>,
    /// From 0 to 100
    #[arg(long, value_name = "SCORE", value_parser = values::number)]
    max_difficulty: Option<f64>,
    /// From 1 to 5
    #[arg(long, value_name = "STARS", value_parser = values::number)]
    min_rating: Option<f64>,
    /// The order of the list
    #[arg(long, default_value = "newest", value_parser = ["newest", "top", "popular", "easiest", "hardest"])]
    sort: String,
    /// List at most this many maps
    #[arg(long, value_name = "N", default_value = "20", value_parser = values::positive)]
    limit: usize,
    /// Print a line of JSON for each map
    #[arg(long)]
    json: bool,
}

impl Search {
    pub(crate) fn run(self, service: &Service) -> anyhow::Result<ExitCode> {
        let client = service.client()?;
        let mut search = sokoban_client::Search::default();
        search.q = Some(self.words.join(" "));
        search.status = self.status.as_deref().map(by_name::<Status>).transpose()?;
        search.covered = true;
        search.author = self.author;
        search.tag = self.tag;
        search.min_difficulty = self.min_difficulty;
        search.max_difficulty = self.max_difficulty;
        search.min_rating = self.min_rating;
        search.sort = by_name::<Sort>(&self.sort)?;
        let mut rows = Vec::new();
        let fetch = |limit, cursor| {
            (search.limit, search.cursor) = (Some(limit), cursor);
            client.search(&search)
        };
        let has_more = pages::walk(&client, self.limit, fetch, |map| {
            rows.push(cells(map));
            match self.json {
                true => print_reply(map.as_sent()),
                false => Ok(()),
            }
        })?;
        if rows.is_empty() {
            note("no map matches");
        } else if !self.json {
            let headings = [
                ">id",
                "title",
                "designer",
                "uploader",
                ">size",
                ">boxes",
                "status",
                "difficulty",
                "stars",
            ];
            print(table(headings, &rows))?;
        }
        if has_more {
            note(pages::MORE);
        }
        Ok(ExitCode::SUCCESS)
    }
}

fn by_name<T: DeserializeOwned>(name: &str) -> Result<T, value::Error> {
    T::deserialize(name.into_deserializer())
}

fn cells(map: &Map) -> [String; 9] {
    let difficulty = map.difficulty.as_ref();
    let difficulty = difficulty.map(|rated| format!("{:.0} {}", rated.score, rated.label));
    let stars = map
        .rating
        .average
        .map(|average| format!("{average:.1} ({})", map.rating.count));
    [
        map.id.to_string(),
        map.title.clone(),
        map.designer.clone().unwrap_or_default(),
        map.author.clone().unwrap_or_default(),
        format!("{}x{}", map.width, map.height),
        map.boxes.to_string(),
        map.verification.status.to_string(),
        difficulty.unwrap_or_default(),
        stars.unwrap_or_default(),
    ]
}
