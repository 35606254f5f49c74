//! `sokoban upload`.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Duration;

use anyhow::{Context, anyhow};
use sokoban_client::{Client, Error, Map, NewMap};
use sokoban_engine::{Lurd, printable};
use sokoban_files::{ReadError, load_level, load_with_solutions};
use sokoban_formats::{OneLevel, ReadError::SeveralLevels};
use sokoban_program::{note, print_line};

use super::share::link_label;
use crate::difficulty::Difficulty;
use crate::output::{credited, length, print_reply};
use crate::service::Service;
use crate::values;

/// A title made from a file name is cut to this, so that the service never refuses it.
const MAX_DEFAULT_TITLE: usize = 80;

/// The most characters that the service takes in a title or a designer, and in a description.
const MAX_LINE: usize = 200;
const MAX_DESCRIPTION: usize = 5000;

pub(super) const NO_DESIGNER: &str = "warning: the service is too old to store the designer";

/// Store a level on the service and wait for its verdict, or store a whole collection
#[derive(clap::Args)]
#[command(after_help = "Exits 0 once the map is stored, whatever the verdict.")]
pub(crate) struct Upload {
    /// An XOP, XSB, SOK or SLC file, or `-` for standard input
    file: PathBuf,
    /// Store each level of FILE, as a collection. It needs a login
    #[arg(long, conflicts_with_all = ["description", "tags", "solution", "wait"])]
    collection: bool,
    /// Bring this collection of yours in line with FILE. A changed level becomes a revision
    #[arg(long, value_name = "ID", requires = "collection")]
    update: Option<u64>,
    /// Store FILE as a new version of this map of yours, which keeps its records
    #[arg(long, value_name = "ID", conflicts_with_all = ["collection", "update"])]
    revise: Option<u64>,
    /// List it nowhere: only its share link opens it
    #[arg(long, conflicts_with_all = ["update", "revise"])]
    private: bool,
    /// The title [default: the one in the file, or the file's name]
    #[arg(long)]
    title: Option<String>,
    /// Who made it [default: the author that the file names]
    #[arg(long, value_name = "NAME")]
    designer: Option<String>,
    /// A few words for players [default: the level's notes]
    #[arg(long, value_name = "TEXT")]
    description: Option<String>,
    /// A tag; repeat the flag for more
    #[arg(long = "tag", value_name = "TAG")]
    tags: Vec<String>,
    /// Your own solution, as LURD text or a file of it: it proves a hard map solvable [default: the best one saved in FILE]
    #[arg(long)]
    solution: Option<OsString>,
    /// Wait at most this long for the verdict
    #[arg(long, value_name = "SECONDS", default_value = "60", value_parser = values::seconds)]
    wait: Duration,
    /// Print the service's reply as a line of JSON
    #[arg(long)]
    json: bool,
}

impl Upload {
    pub(crate) fn run(&self, service: &Service) -> anyhow::Result<ExitCode> {
        if self.collection {
            let (title, designer) = (self.title.as_deref(), self.designer.as_deref());
            return super::import::run(&self.file, self.update, title, designer, self.json, || {
                self.client(service)
            });
        }
        let (new_map, by_moves) = self.new_map()?;
        let client = self.client(service)?;
        let stored = match self.revise {
            Some(id) => client.revise(id, &new_map),
            None => client.upload(&new_map),
        };
        let mut map = stored.map_err(|error| with_stored_map(error, &new_map, &client))?;
        if new_map.designer.is_some() && map.designer.is_none() {
            note(NO_DESIGNER);
        }
        // The id and the token are printed first, in case the user interrupts the wait.
        if !self.json {
            print_receipt(&map, &client)?;
        }
        if let Some(solution) = by_moves {
            note(submit_second(&client, map.id, &solution));
        }
        if let Err(error) = self.await_verdict(&client, &mut map) {
            note(format_args!(
                "warning: map {} is stored, but its verdict did not arrive: {error}",
                map.id
            ));
        }
        if self.json {
            print_reply(map.as_sent())?;
        } else {
            print_line(verdict(&map))?;
        }
        Ok(ExitCode::SUCCESS)
    }

    fn client(&self, service: &Service) -> Result<Client, Error> {
        let client = service.client()?;
        Ok(if self.private {
            client.uploading_privately()
        } else {
            client
        })
    }

    /// Checks here whatever can be checked without the service. Also gives the solution with the
    /// fewest moves, if the upload's is another.
    fn new_map(&self) -> anyhow::Result<(NewMap, Option<Lurd>)> {
        let file = load_level(&self.file).map_err(with_remedy)?;
        let level = file.draft.to_level()?;
        let mut map = NewMap::from_level(&level);
        self.describe(&mut map, &file);
        let solutions = match &self.solution {
            Some(given) => load_with_solutions(given, &self.file, || Ok(level.clone()))?.1,
            None => file.best_solutions(),
        };
        if solutions.is_empty() && file.saved_moves() > 0 {
            note("warning: no game saved in the file wins, so no solution is sent");
        }
        let mut solutions = solutions.into_iter();
        let first = solutions.next().map(|moves| level.verify(&moves));
        let first = first.transpose().context("the solution does not win")?;
        map.solution = first.map(|win| win.to_string());
        Ok((map, solutions.next()))
    }

    /// Takes each detail from its flag, or else from the file.
    fn describe(&self, map: &mut NewMap, file: &OneLevel) {
        let choose = |flag: &Option<String>, in_file: Option<&str>, name, most| {
            flag.clone().or_else(|| Some(cut(in_file?, name, most)))
        };
        let title = choose(&self.title, file.title.as_deref(), "title", MAX_LINE);
        // A revision inherits the title.
        let is_new = self.revise.is_none();
        map.title = title.or_else(|| title_from_name(&self.file).filter(|_| is_new));
        let designer = choose(&self.designer, file.author.as_deref(), "author", MAX_LINE);
        map.designer = designer.filter(|name| !name.trim().is_empty());
        let notes = Some(&*file.notes).filter(|notes| !notes.is_empty());
        map.description = choose(&self.description, notes, "notes", MAX_DESCRIPTION);
        map.tags.clone_from(&self.tags);
    }

    fn await_verdict(&self, client: &Client, map: &mut Map) -> Result<(), Error> {
        if map.verification.status.is_pending() && !self.wait.is_zero() {
            client.await_verdict(map, self.wait)?;
        }
        Ok(())
    }
}

/// An upload carries one solution, so the one with the fewest moves follows as a player's would.
fn submit_second(client: &Client, id: u64, solution: &Lurd) -> String {
    match client.submit_solution(id, solution) {
        Ok(rank) => format!("submitted your solution with the fewest moves too. {rank}"),
        Err(error) => {
            format!("warning: your solution with the fewest moves was not stored: {error}")
        }
    }
}

/// Explains a refusal that names another map.
fn with_stored_map(error: Error, upload: &NewMap, client: &Client) -> anyhow::Error {
    let named = error
        .problem()
        .and_then(|it| Some((&*it.code, it.existing_id?)));
    match named {
        Some(("already_revised", id)) => {
            anyhow!("that map has been revised as map {id} [already_revised]. Use --revise {id}")
        }
        Some((_, id)) => {
            let mut text = format!(
                "this puzzle is already stored as map {id} [duplicate_map]. Play it with: {}",
                client.play_command(id)
            );
            if client.has_edit_token(id) {
                text += &format!("\nIts edit token is kept here, for `sokoban edit {id}`.");
            }
            text.extend(
                client
                    .pass_on_solution(upload, id)
                    .map(|fate| format!("\n{fate}")),
            );
            anyhow!(text)
        }
        None => error.into(),
    }
}

fn with_remedy(error: ReadError) -> anyhow::Error {
    match error {
        ReadError::Unreadable {
            name,
            source: SeveralLevels { levels, .. },
        } => anyhow!(
            "{name} holds {levels} levels: upload them all with `sokoban upload --collection FILE`, \
             or one with `sokoban convert FILE --level N --to sok | sokoban upload -`"
        ),
        other => other.into(),
    }
}

/// Text from the file is cut to fit, where a flag's would be refused.
fn cut(text: &str, name: &str, most: usize) -> String {
    if text.chars().count() > most {
        note(format_args!(
            "warning: only the first {most} characters of the file's {name} are sent"
        ));
    }
    text.chars().take(most).collect()
}

pub(super) fn title_from_name(file: &Path) -> Option<String> {
    let stem = file.file_stem().filter(|&stem| stem != "-")?;
    let title = printable(&stem.to_string_lossy());
    Some(title.chars().take(MAX_DEFAULT_TITLE).collect())
}

fn print_receipt(map: &Map, client: &Client) -> anyhow::Result<()> {
    for warning in &map.warnings {
        note(format_args!("warning: {warning}"));
    }
    print_line(format_args!("stored as map {}: {}", map.id, credited(map)))?;
    if let Some(old) = map.revises {
        print_line(format_args!(
            "it revises map {old}, which keeps its records"
        ))?;
    }
    print_line(format_args!("play it: {}", client.play_command(map.id)))?;
    let label = link_label(&map.share_key);
    print_line(format_args!("{label}: {}", client.map_page(map.id)))?;
    if let Some(token) = &map.edit_token {
        let fate = if client.has_edit_token(map.id) {
            "kept here for `sokoban edit` and `sokoban delete`"
        } else {
            "shown only once"
        };
        print_line(format_args!("edit token, {fate}: {token}"))?;
    }
    Ok(())
}

fn verdict(map: &Map) -> String {
    let verification = &map.verification;
    let mut text = verification.status.to_string();
    if let (Some(pushes), Some(moves)) = (verification.pushes, verification.moves) {
        text += &format!(
            ": {}",
            length(
                pushes,
                moves,
                (verification.optimal == Some(true)).then_some(sokoban_solver::Measure::Pushes)
            )
        );
    } else if let Some(reason) = &verification.reason {
        text += &format!(": {reason}");
    } else if verification.status.is_pending() {
        text += ": no verdict yet. The web page will show it";
    }
    if let Some(rated) = map.difficulty.as_ref().map(Difficulty::from) {
        text += &format!(", {}{}", rated.summary(), rated.why());
    }
    text
}
