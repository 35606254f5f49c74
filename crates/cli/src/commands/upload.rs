//! `sokoban upload`.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Duration;

use anyhow::{Context, anyhow};
use sokoban_client::{Client, Map, NewMap};
use sokoban_engine::{InvalidMap, check_xop, decode_xop, normalize_xop, printable};
use sokoban_formats::Format;
use sokoban_program::{file_name, load_with_solution, note, print_line, read_map_file};

use crate::input::format_of;
use crate::output::{length, print_reply};
use crate::service::Service;
use crate::values;

/// A title made from a file name is cut to this, so that the service never refuses it.
const MAX_DEFAULT_TITLE: usize = 80;

/// Store an XOP map on the service and wait for its verdict, or store a whole collection
#[derive(clap::Args)]
#[command(after_help = "Exits 0 once the map is stored, whatever the verdict.")]
pub(crate) struct Upload {
    /// The map, or `-` for standard input
    file: PathBuf,
    /// FILE is a collection in any format: store each level that XOP can hold. It needs a login
    #[arg(long, conflicts_with_all = ["description", "tags", "solution", "wait"])]
    collection: bool,
    /// The title [default: the file's name]
    #[arg(long)]
    title: Option<String>,
    /// A few words for players
    #[arg(long, value_name = "TEXT")]
    description: Option<String>,
    /// A tag; repeat the flag for more
    #[arg(long = "tag", value_name = "TAG")]
    tags: Vec<String>,
    /// Your own solution, as LURD text or a file of it: it proves a hard map solvable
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
            return super::import::run(&self.file, self.title.as_deref(), self.json, service);
        }
        let new_map = self.new_map()?;
        let client = service.client()?;
        let mut map = client.upload(&new_map).map_err(|error| {
            match error.problem().and_then(|problem| problem.existing_id) {
                Some(id) => {
                    let fate = client.pass_on_solution(&new_map, id);
                    anyhow!(
                        "this puzzle is already stored as map {id} [duplicate_map]. Play it with: {}{}",
                        client.play_command(id),
                        fate.map(|fate| format!("\n{fate}")).unwrap_or_default()
                    )
                }
                None => error.into(),
            }
        })?;
        // The id and the token come first: the user may not sit out the wait.
        if !self.json {
            print_receipt(&map, &client)?;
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

    /// Checks here whatever can be checked without the service.
    fn new_map(&self) -> anyhow::Result<NewMap> {
        let bytes = read_map_file(&self.file)?;
        let level = check_xop(&bytes).into_level();
        let level = level.map_err(|errors| self.refusal(&bytes, errors))?;
        let mut map = NewMap::new(normalize_xop(&decode_xop(&bytes)));
        map.title = self.title.clone().or_else(|| title_from_name(&self.file));
        map.description.clone_from(&self.description);
        map.tags.clone_from(&self.tags);
        if let Some(solution) = &self.solution {
            let (level, moves) = load_with_solution(solution, &self.file, || Ok(level))?;
            let solution = level.verify(&moves);
            map.solution = Some(solution.context("the solution does not win")?.to_string());
        }
        Ok(map)
    }

    /// Of a collection, its format says more than twenty invalid characters would.
    fn refusal(&self, bytes: &[u8], errors: InvalidMap) -> anyhow::Error {
        let name = file_name(&self.file);
        let collection = sokoban_formats::read(bytes).ok();
        let format = collection.and_then(|collection| match format_of(&collection, &self.file)? {
            Format::Xop => (collection.entries.len() > 1).then(|| "several XOP maps".to_owned()),
            format => Some(format!("{format}, not XOP")),
        });
        match format {
            Some(format) => anyhow!(
                "{name} looks like {format} [{}]: upload all of it with `sokoban upload --collection FILE`, \
                 or take one map out with `sokoban convert FILE --to xop --level N`",
                errors.errors()[0].code.as_str()
            ),
            None => anyhow::Error::new(errors).context(format!("{name} is not a valid map")),
        }
    }

    fn await_verdict(&self, client: &Client, map: &mut Map) -> Result<(), sokoban_client::Error> {
        if map.verification.status.is_pending() && !self.wait.is_zero() {
            client.await_verdict(map, self.wait)?;
        }
        Ok(())
    }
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
    print_line(format_args!("stored as map {}: {}", map.id, map.title))?;
    print_line(format_args!("play it: {}", client.play_command(map.id)))?;
    print_line(format_args!("web page: {}", client.map_page(map.id)))?;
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
            length(pushes, moves, verification.optimal == Some(true))
        );
    } else if let Some(reason) = &verification.reason {
        text += &format!(": {reason}");
    } else if verification.status.is_pending() {
        text += ": no verdict yet. The web page will show it";
    }
    if let Some(difficulty) = &map.difficulty {
        text += &format!(
            ", difficulty {:.1} ({})",
            difficulty.score, difficulty.label
        );
    }
    text
}
