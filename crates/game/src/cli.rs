//! The `my_sokoban` command line.

use std::ffi::OsString;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context as _, bail, ensure};
use clap::{ArgAction, Parser};
use sokoban_client::{Client, Link};
use sokoban_files::{load_map, load_with_solutions};
use sokoban_program::print;

use crate::app::{self, Context};
use crate::duel::DuelFlags;
use crate::library::{Playlist, Puzzle, Source, title_of};
use crate::modes::{collection, remote, replay, single, tally};
use crate::screens::Home;

const PROGRAM: &str = "my_sokoban";
const SHORT_USAGE: &str = include_str!("usage.txt");
const USAGE: &str = "\
my_sokoban MAP
       my_sokoban --menu
       my_sokoban --collection FILE [--level N]
       my_sokoban --remote ID [--key KEY] [--server URL]
       my_sokoban --remote-collection ID [--level N] [--key KEY] [--server URL]
       my_sokoban --replay SOLUTION MAP
       my_sokoban --duel race|walls [--computer STRENGTH] [--host]
       my_sokoban --join CODE";
const DETAILS: &str = "\
Keys with MAP or --remote (the other screens show their own):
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

/// Push every box onto a storage location.
#[derive(Debug, Parser)]
#[command(
    name = PROGRAM,
    version,
    disable_help_flag = true,
    override_usage = USAGE,
    after_help = DETAILS
)]
struct Args {
    /// A map file: `#` wall, `P` player, `X` box, `O` storage location
    #[arg(group = "source")]
    map: Option<PathBuf>,

    /// The full game: starter maps, hints, replays, progress and new maps
    #[arg(long, group = "source")]
    menu: bool,

    /// Play the levels of an XSB, SOK, SLC or XOP file
    #[arg(long, value_name = "FILE", group = "source")]
    collection: Option<PathBuf>,

    /// Start the collection at this level, from 1 [default: the first unsolved one]
    #[arg(long, value_name = "N", value_parser = level_number)]
    level: Option<NonZeroUsize>,

    /// Play this map from the service
    #[arg(long, value_name = "ID", group = "source", value_parser = Link::to_map)]
    remote: Option<Link>,

    /// Play the maps of this collection from the service, in order
    #[arg(long, value_name = "ID", group = "source", value_parser = Link::to_collection)]
    remote_collection: Option<Link>,

    /// The share key of a private map or collection, unless its link stands for its ID [default: SOKOBAN_KEY]
    #[arg(long, value_name = "KEY")]
    key: Option<String>,

    /// Watch LURD text, or a file of it, on the map, the level or the remote map
    #[arg(long, value_name = "SOLUTION", conflicts_with = "menu")]
    replay: Option<OsString>,

    /// Of the solutions saved in a file, watch the shortest by this count [default: pushes]
    #[arg(long, value_name = "COUNT", requires = "replay", value_parser = ["pushes", "moves"])]
    by: Option<String>,

    /// The service [default: SOKOBAN_SERVER, else the config file, else http://127.0.0.1:8080]
    #[arg(long, value_name = "URL")]
    server: Option<String>,

    /// How the game hands a win to a process that may outlive it.
    #[arg(long, hide = true)]
    send_win: bool,

    /// How the game has its play counted by such a process.
    #[arg(long, hide = true)]
    count_play: bool,

    /// Print the short usage
    #[arg(short = 'h')]
    short_usage: bool,

    /// Print this help
    #[arg(long, action = ArgAction::Help)]
    help: Option<bool>,

    #[command(flatten)]
    duel: DuelFlags,
}

fn level_number(text: &str) -> Result<NonZeroUsize, &'static str> {
    text.parse().or(Err("levels are numbered from 1"))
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
    ensure!(
        args.level.is_none() || args.collection.is_some() || args.remote_collection.is_some(),
        "--level chooses from a collection: add --collection FILE or --remote-collection ID"
    );
    ensure!(
        args.key.is_none() || args.link().is_some(),
        "--key opens a private map: add --remote ID or --remote-collection ID"
    );
    if args.duel.are_given() {
        return args.duel.run(args.server);
    }
    if let Some(solution) = &args.replay {
        let file = args.map.as_deref().or(args.collection.as_deref());
        let puzzle = args.replayed_puzzle()?;
        let level = || Ok(puzzle.level.clone());
        let (_, mut bests) = load_with_solutions(solution, file.unwrap_or(Path::new("")), level)?;
        if args.by.as_deref() == Some("moves") {
            bests.reverse();
        }
        return replay::run(&puzzle, &bests[0]);
    }
    if let Some(path) = &args.map {
        Ok(single::run(&load_map(path)?, &title_of(path))?.1)
    } else if let Some(path) = &args.collection {
        collection::run(&Playlist::load(path)?, args.index(), args.server, None)
    } else if let Some(id) = args.remote_collection.as_ref().map(Link::id) {
        let client = args.client()?;
        let levels = collection::fetch(&client, id)?;
        let server = client.server_flag().map(str::to_owned);
        collection::run(&levels, args.index(), server, Some(&client))
    } else if let Some(id) = args.remote.as_ref().map(Link::id) {
        let mode = if args.send_win {
            remote::send_win
        } else if args.count_play {
            tally::count_play
        } else {
            remote::run
        };
        mode(&args.client()?, id)
    } else if args.menu {
        app::run(Context::load(args.server), vec![Box::new(Home::new())])?;
        Ok(ExitCode::SUCCESS)
    } else {
        bail!(
            "no map to play. Usage: `my_sokoban MAP`, or `my_sokoban --menu` for the full game; \
             `my_sokoban --help` says more"
        )
    }
}

impl Args {
    fn index(&self) -> Option<usize> {
        self.level.map(|number| number.get() - 1)
    }

    fn client(&self) -> anyhow::Result<Client> {
        sokoban_config::warn_of_unknown_keys();
        let client = Client::find(self.server.as_deref())?.with_key(self.key.as_deref());
        Ok(match self.link() {
            Some(link) => client.follow(link)?,
            None => client,
        })
    }

    fn link(&self) -> Option<&Link> {
        self.remote.as_ref().or(self.remote_collection.as_ref())
    }

    fn level_of(&self, levels: &Playlist) -> anyhow::Result<Puzzle> {
        let index = self.index().or((levels.len() == 1).then_some(0));
        let index = index.context("say which level to replay: add --level N")?;
        Ok(levels.get(index)?.clone())
    }

    fn replayed_puzzle(&self) -> anyhow::Result<Puzzle> {
        if let Some(path) = &self.map {
            Ok(Puzzle::new(
                &title_of(path),
                load_map(path)?,
                Source::file(path),
            ))
        } else if let Some(path) = &self.collection {
            self.level_of(&*Playlist::load(path)?)
        } else if let Some(id) = self.remote_collection.as_ref().map(Link::id) {
            self.level_of(&*collection::fetch(&self.client()?, id)?)
        } else if let Some(id) = self.remote.as_ref().map(Link::id) {
            let client = self.client()?;
            let map = remote::fetch(&client, id)?.map;
            Puzzle::online(&map, client.server()).context("the service sent an invalid map")
        } else {
            bail!("no map to replay on. Usage: `my_sokoban --replay SOLUTION MAP`")
        }
    }
}
