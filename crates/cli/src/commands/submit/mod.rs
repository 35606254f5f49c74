//! `sokoban submit`.

mod parts;

use std::ffi::{OsStr, OsString};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, ensure};
use sokoban_client::{Client, Fate, GameReport, Link, Submitted};
use sokoban_engine::count;
use sokoban_files::{file_name, load_marked_solutions, read_file};
use sokoban_formats::MAX_COLLECTION_BYTES;
use sokoban_program::{exit_after, note, print_line};

use crate::input;
use crate::output::{label, length, print_json};
use crate::service::Service;

const UNMARKED: &str = "warning: this service is too old to mark a win as assisted";

/// Enter solutions on the leaderboards. It needs a login
#[derive(clap::Args)]
#[command(
    override_usage = "sokoban submit [OPTIONS] <ID> <SOLUTION>\n       sokoban submit [OPTIONS] <FILE>"
)]
pub(crate) struct Submit {
    /// A map's id or link; or a SOK file, whose saved games each go to the stored map of their puzzle
    #[arg(value_name = "ID|FILE")]
    target: PathBuf,
    /// After an id: LURD text, a LURD or SOK file, or `-` for standard input
    solution: Option<OsString>,
    /// You had a hint, or saw a solution first. A saved game whose title says so needs no flag
    #[arg(long)]
    assisted: bool,
    /// Print a line of JSON for each solution
    #[arg(long)]
    json: bool,
}

impl Submit {
    pub(crate) fn run(&self, service: &Service) -> anyhow::Result<ExitCode> {
        let link = self
            .target
            .to_str()
            .and_then(|text| Link::to_map(text).ok());
        let id = link.as_ref().map(Link::id);
        let client = match &link {
            Some(link) => service.client()?.follow(link)?,
            None => service.client()?,
        };
        ensure!(
            client.is_logged_in(),
            "submitting needs a login. Run `sokoban login` or `sokoban register`"
        );
        match (&self.solution, id) {
            (Some(solution), Some(id)) => self.submit_one(&client, id, solution),
            (Some(_), None) => anyhow::bail!(
                "{} is not a map's id. Give an id and a solution, or one file alone",
                file_name(&self.target)
            ),
            (None, Some(id)) if !self.target.exists() => {
                anyhow::bail!("give the solution too: sokoban submit {id} SOLUTION")
            }
            (None, _) => self.submit_file(&client),
        }
    }

    fn submit_one(&self, client: &Client, id: u64, solution: &OsStr) -> anyhow::Result<ExitCode> {
        let level = client.playable_map(id)?.1;
        let solutions = load_marked_solutions(solution, &level)?;
        let context = || format!("the solution does not win map {id}");
        let mut printed = Ok(());
        for (moves, is_marked) in solutions {
            let win = level.verify(&moves).with_context(context)?;
            let assisted = self.assisted || is_marked;
            let submitted = client.submit_win(id, &win, assisted)?;
            if assisted && !submitted.assisted {
                note(UNMARKED);
            }
            // A closed pipe must not keep the second solution back.
            printed = printed.and_then(|()| match self.json {
                true => print_json(&submitted),
                false => Ok(print_line(standing(id, &submitted))?),
            });
        }
        exit_after(printed, 0)
    }

    fn submit_file(&self, client: &Client) -> anyhow::Result<ExitCode> {
        let name = file_name(&self.target);
        let bytes = read_file(&self.target, MAX_COLLECTION_BYTES)?;
        let entries = input::parse(&bytes, &self.target)?.entries;
        let mut levels: Vec<_> = (1..).zip(entries).collect();
        levels.retain(|(_, entry)| entry.has_saved_games());
        ensure!(!levels.is_empty(), "{name} holds no saved game to submit");

        // Everything is sent before anything is printed, so that a closed pipe leaves nothing out.
        let mut reports = Vec::new();
        let sent = parts::submit(client, &levels, self.assisted, &mut reports);
        let mut results = reports.iter().filter_map(|report| report.result.as_ref());
        if self.assisted && results.any(|result| !result.assisted) {
            note(UNMARKED);
        }
        reports.sort_by_key(|report| (report.level, report.game));
        let printed = match self.json {
            true => reports.iter().try_for_each(print_json),
            false => print_text(&reports, sent.is_ok()),
        };
        sent.with_context(|| match reports.iter().any(|it| it.result.is_some()) {
            true => {
                format!("only a part of {name} was submitted, and it is safe to submit it again")
            }
            false => format!("cannot submit {name}"),
        })?;
        ensure!(
            reports.iter().any(|report| report.result.is_some()),
            "no saved game of {name} wins a stored map. \
             `sokoban upload --collection` stores a file's levels"
        );
        exit_after(printed, 0)
    }
}

fn standing(id: u64, submitted: &Submitted) -> String {
    let length = length(submitted.pushes, submitted.moves, None);
    format!("map {id}, {length}. {submitted}")
}

fn print_text(reports: &[GameReport], is_complete: bool) -> anyhow::Result<()> {
    for games in reports.chunk_by(|one, other| one.level == other.level) {
        for report in games {
            let mut name = label(report.level, report.title.as_deref());
            if games.len() > 1 {
                name += &format!(", game {}", report.game);
            }
            let outcome = match (report.map_id, &report.result) {
                (Some(id), Some(submitted)) => standing(id, submitted),
                _ => format!("not submitted: {}", report.reason.as_deref().unwrap_or("")),
            };
            print_line(format_args!("{name}: {outcome}"))?;
        }
    }
    if is_complete {
        let with = |fate| reports.iter().filter(|it| it.outcome == fate).count();
        let (records, not_better) = (with(Fate::Record), with(Fate::NotBetter));
        print_line(format_args!(
            "{}: {}, {not_better} no better, {} not submitted",
            count(reports.len(), "saved game", "saved games"),
            count(records, "new record", "new records"),
            reports.len() - records - not_better,
        ))?;
    }
    Ok(())
}
