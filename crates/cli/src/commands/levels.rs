//! `sokoban levels`.

use std::process::ExitCode;

use serde::Serialize;
use sokoban_client::Finding;
use sokoban_engine::{Draft, count};
use sokoban_formats::Entry;
use sokoban_program::{note, print, print_line};

use crate::input::{Chosen, Levels};
use crate::output::print_json;
use crate::table::table;

/// List the levels of a collection
#[derive(clap::Args)]
#[command(after_help = "A bad level keeps its number, and its fault goes to standard error.")]
pub(crate) struct List {
    #[command(flatten)]
    levels: Levels,
    /// Print a line of JSON for each level
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Line<'a> {
    level: usize,
    title: Option<&'a str>,
    width: Option<usize>,
    height: Option<usize>,
    boxes: Option<usize>,
    author: Option<&'a str>,
    error: Option<Finding>,
}

impl List {
    pub(crate) fn run(&self) -> anyhow::Result<ExitCode> {
        let chosen = self.levels.load()?;
        let mut rows = Vec::new();
        let mut faults = Vec::new();
        for (number, entry) in chosen.numbered() {
            let level = entry.level();
            let mut line = match &level {
                Ok(level) => Line::new(number, entry, Some(level.draft())),
                Err(_) => Line::new(number, entry, entry.draft().ok().as_ref()),
            };
            if let Err(fault) = level {
                faults.push(format!("level {number} is not valid: {fault}"));
                let mut finding = Finding::new(fault.code.as_str(), fault.message);
                finding.line = Some(fault.line);
                line.error = Some(finding);
            }
            if self.json {
                print_json(&line)?;
            } else {
                rows.push(line.cells());
            }
        }
        if !self.json {
            print_line(heading(&chosen))?;
            print(table(
                [">level", ">size", ">boxes", "title", "author"],
                &rows,
            ))?;
        }
        faults.into_iter().for_each(note);
        Ok(ExitCode::SUCCESS)
    }
}

fn heading(chosen: &Chosen) -> String {
    let collection = &chosen.collection;
    let title = collection.title.as_ref().map(|title| format!("{title}: "));
    let author = collection
        .author
        .as_ref()
        .map(|author| format!(" by {author}"));
    let format = chosen.format().map(|format| format!(" ({format})"));
    let levels = Some(count(chosen.len(), "level", "levels"));
    [title, levels, author, format]
        .into_iter()
        .flatten()
        .collect()
}

impl<'a> Line<'a> {
    fn new(level: usize, entry: &'a Entry, draft: Option<&Draft>) -> Self {
        Self {
            level,
            title: entry.title(),
            width: draft.map(Draft::width),
            height: draft.map(Draft::height),
            boxes: draft.map(|draft| draft.cells().filter(|(_, tile)| tile.has_box()).count()),
            author: entry.author(),
            error: None,
        }
    }

    fn cells(&self) -> [String; 5] {
        let size = self.width.zip(self.height).filter(|_| self.error.is_none());
        [
            self.level.to_string(),
            size.map_or("invalid".to_owned(), |(width, height)| {
                format!("{width}x{height}")
            }),
            self.boxes
                .map(|boxes| boxes.to_string())
                .unwrap_or_default(),
            self.title.unwrap_or_default().to_owned(),
            self.author.unwrap_or_default().to_owned(),
        ]
    }
}
