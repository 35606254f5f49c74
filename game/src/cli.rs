//! The `my_sokoban` command line.

use std::io::{self, IsTerminal};
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use anyhow::{Context, bail};
use clap::{ArgAction, Parser};
use sokoban_client::Client;
use sokoban_engine::Level;
use sokoban_program::{OutputError, file_name, load_map, note, print};
use sokoban_terminal::colour_allowed;

use crate::{Board, Outcome, Play, single, summary};

const PROGRAM: &str = "my_sokoban";
const SHORT_USAGE: &str = include_str!("usage.txt");
const DETAILS: &str = "\
Keys:
  arrows  move and push
  u       undo
  space   start again
  q       quit
When standard input is not a terminal, keys are read from it.

Exit status:
  0   won: every box is on a storage location
  1   lost: no box can be pushed
  2   quit, or end of input
  84  error";

/// How long a fetch may take before the player is told what is going on.
const SILENT_WAIT: Duration = Duration::from_secs(1);

/// Push every box onto a storage location.
#[derive(Debug, Parser)]
#[command(
    name = PROGRAM,
    version,
    disable_help_flag = true,
    override_usage = "my_sokoban MAP\n       my_sokoban --remote ID [--server URL]",
    after_help = DETAILS
)]
struct Args {
    /// A map file: `#` wall, `P` player, `X` box, `O` storage location
    #[arg(group = "source")]
    map: Option<PathBuf>,

    /// Play this map from the service
    #[arg(long, value_name = "ID", group = "source", value_parser = map_id)]
    remote: Option<u64>,

    /// The service [default: SOKOBAN_SERVER, else the config file, else http://127.0.0.1:8080]
    #[arg(long, value_name = "URL")]
    server: Option<String>,

    /// Print the short usage
    #[arg(short = 'h')]
    short_usage: bool,

    /// Print this help
    #[arg(long, action = ArgAction::Help)]
    help: Option<bool>,
}

fn map_id(text: &str) -> Result<u64, &'static str> {
    text.parse().or(Err("a map's id is a whole number, like 7"))
}

/// Runs `my_sokoban` on the process's arguments.
pub fn main() -> ExitCode {
    sokoban_program::run(PROGRAM, run)
}

fn run(args: Args) -> anyhow::Result<ExitCode> {
    if args.short_usage {
        print(SHORT_USAGE)?;
        return Ok(ExitCode::SUCCESS);
    }
    let (title, level) = match (args.map, args.remote) {
        (Some(path), _) => {
            let name = path.file_name().map_or(&*path, AsRef::as_ref);
            (file_name(name), load_map(&path)?)
        }
        (None, Some(id)) => fetch(id, args.server.as_deref())?,
        (None, None) => bail!(
            "no map to play. Usage: `my_sokoban MAP` or `my_sokoban --remote ID`; \
             `my_sokoban --help` says more"
        ),
    };
    // Asked now, because a terminal that has hung up no longer counts as one.
    let on_screen = io::stdout().is_terminal();
    let mut play = Play::new(&level);
    single::run(&mut play, &title).context("cannot use the terminal")?;
    conclude(&play, on_screen)
}

fn fetch(id: u64, server: Option<&str>) -> anyhow::Result<(String, Level)> {
    let client = Client::find(server)?;
    let notice = format!("Waiting for map {id} from {} ...", client.server());
    let (_fetching, finished) = mpsc::channel::<()>();
    thread::spawn(move || {
        let is_slow = finished.recv_timeout(SILENT_WAIT) == Err(RecvTimeoutError::Timeout);
        if is_slow && io::stderr().is_terminal() {
            note(notice);
        }
    });
    let (map, level) = client.playable_map(id)?;
    Ok((format!("{} (map {id})", map.title), level))
}

/// Leaves the last board and the result on the normal screen.
fn conclude(play: &Play, on_screen: bool) -> anyhow::Result<ExitCode> {
    let board = Board::new(play.game(), colour_allowed());
    let board = summary::board_text(board, on_screen && colour_allowed());
    let printed = print(format!("{board}{}\n", summary::result_line(play)));
    // The result stands even if its reader, or the terminal, has gone.
    if !on_screen && !matches!(printed, Err(OutputError::Closed)) {
        printed?;
    }
    Ok(ExitCode::from(match play.outcome() {
        Some(Outcome::Won) => 0,
        Some(Outcome::Lost) => 1,
        Some(Outcome::Quit) | None => 2,
    }))
}
