//! Duels from the command line.

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::thread;
use std::time::Duration;

use anyhow::{Context as _, ensure};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use sokoban_client::{Client, credit};
use sokoban_duel::protocol::Request;
use sokoban_duel::{DuelMap, Mode, Seat, Strength};
use sokoban_engine::printable;
use sokoban_files::{file_name, load_level};
use sokoban_program::{exit_after, note, print_line};

use super::screen::DuelScreen;
use super::series::{Hand, Series};
use super::setup::default_rival;
use crate::app::{self, Context, Screen};
use crate::modes::remote;
use crate::progress::MAX_NAME_CHARS;

const UNATTENDED_TICK: Duration = Duration::from_millis(25);
/// The exit status of a draw, and of a duel left before its end.
const UNDECIDED: u8 = 2;

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Duels")]
pub(crate) struct DuelFlags {
    /// Play a duel: two people at this keyboard, unless --computer or --host is given
    #[arg(long, value_name = "GAME", group = "source", conflicts_with = "replay",
        value_parser = one_of([("race", Mode::Race), ("walls", Mode::Walls)]))]
    duel: Option<Mode>,

    /// Play against the computer. With --host or --join, it plays your seat instead
    #[arg(long, value_name = "STRENGTH",
        value_parser = one_of([("easy", Strength::Easy), ("medium", Strength::Medium), ("hard", Strength::Hard)]))]
    computer: Option<Strength>,

    /// Open the duel on the service, and show the code for the opponent
    #[arg(long)]
    host: bool,

    /// Join the duel with this code, or return to it after a drop
    #[arg(long, value_name = "CODE", group = "source",
        conflicts_with_all = ["replay", "host", "duel_map", "rival", "opener"])]
    join: Option<String>,

    /// A built-in map's name (yard, pillars, crossing, elbow, island, depot), a file of one
    /// small level in any format, or the id of the service's map [default: a built-in map, at random]
    #[arg(long, value_name = "MAP")]
    duel_map: Option<PathBuf>,

    /// The name of the second person at this keyboard
    #[arg(long, value_name = "NAME", conflicts_with_all = ["host", "computer"])]
    rival: Option<String>,

    /// Whose board has the first turn of Walls [default: at random]
    #[arg(long, value_name = "SIDE", conflicts_with = "host",
        value_parser = one_of([("left", Seat::Left), ("right", Seat::Right)]))]
    opener: Option<Seat>,
}

fn one_of<T: Copy + Send + Sync + 'static, const N: usize>(
    choices: [(&'static str, T); N],
) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(choices.map(|(name, _)| name)).try_map(move |given| {
        let choice = choices.iter().find(|(name, _)| *name == given);
        choice
            .map(|&(_, value)| value)
            .ok_or("not a possible value")
    })
}

impl DuelFlags {
    /// Whether any of them is given.
    pub(crate) fn are_given(&self) -> bool {
        let details = self.computer.is_some() || self.duel_map.is_some() || self.rival.is_some();
        self.duel.is_some() || self.join.is_some() || self.host || self.opener.is_some() || details
    }

    /// Plays the duel, and prints its result.
    pub(crate) fn run(self, server: Option<String>) -> anyhow::Result<ExitCode> {
        ensure!(
            self.duel.is_some() || self.join.is_some(),
            "which duel? Add `--duel race`, `--duel walls` or `--join CODE`"
        );
        let find = |name| find_map(name, server.as_deref());
        let map = self.duel_map.as_deref().map(find).transpose()?;
        let is_attended = io::stdin().is_terminal();
        ensure!(
            is_attended || (self.computer.is_some() && (self.host || self.join.is_some())),
            "a duel needs a terminal, and standard input is not one. Only the computer can play \
             without: give --computer with --host or --join"
        );
        let mut cx = Context::load(server);
        let series = self.series(map.unwrap_or_else(random_map), &cx)?;
        let seat = series.own_seat().unwrap_or(Seat::Left);
        let join_command =
            (series.table.as_remote()).map(|remote| remote.link.join_command().to_owned());
        let screen = DuelScreen::new(series);
        let report = screen.report.clone();
        if is_attended {
            app::run(cx, vec![Box::new(screen)])?;
        } else if let failed @ Err(_) = run_unattended(screen, &mut cx) {
            return exit_after(failed, UNDECIDED);
        }
        let Some((ending, words)) = report.take().transpose()? else {
            if let Some(command) = join_command {
                note(format!(
                    "If the duel is still on, `{command}` returns to it."
                ));
            }
            return Ok(ExitCode::from(UNDECIDED));
        };
        // The exit status gives the result even if stdout is closed.
        let _ = print_line(printable(&words));
        Ok(ExitCode::from(
            ending
                .winner
                .map_or(UNDECIDED, |winner| u8::from(winner != seat)),
        ))
    }

    fn series(self, map: DuelMap, cx: &Context) -> anyhow::Result<Series> {
        let mode = self.duel.unwrap_or(Mode::Walls);
        let request = match self.join {
            Some(code) => Request::Join { code },
            None if self.host => Request::Host {
                mode,
                map: Some((&map).into()),
            },
            None => {
                let rival = match self.computer {
                    Some(strength) => Hand::computer(&map, strength),
                    None => Hand::Person(rival_name(self.rival, cx)?),
                };
                return Ok(Series::local(&map, mode, self.opener, rival, cx));
            }
        };
        let link = cx
            .client()?
            .duel(request, cx.player(), self.computer.is_some())?;
        Ok(Series::remote(link, self.computer, cx))
    }
}

fn rival_name(given: Option<String>, cx: &Context) -> anyhow::Result<String> {
    let name = given.map_or_else(|| default_rival(cx), |name| printable(name.trim()));
    ensure!(
        (1..=MAX_NAME_CHARS).contains(&name.chars().count()) && name != cx.player(),
        "--rival takes a name of 1 to {MAX_NAME_CHARS} characters, other than the first player's"
    );
    Ok(name)
}

fn random_map() -> DuelMap {
    let mut maps = DuelMap::built_in();
    maps.swap_remove(fastrand::usize(..maps.len()))
}

/// A built-in map, else a file, else the service's map with that id.
fn find_map(path: &Path, server: Option<&str>) -> anyhow::Result<DuelMap> {
    let is_named = |map: &DuelMap| path.as_os_str().eq_ignore_ascii_case(map.title());
    if let Some(map) = DuelMap::built_in().into_iter().find(is_named) {
        return Ok(map);
    }
    let id = path.to_str().and_then(|text| text.parse().ok());
    let (level, title, credit) = match id.filter(|_| !path.exists()) {
        Some(id) => {
            let stored = remote::fetch(&Client::find(server)?, id)?;
            let credit = stored.map.credit();
            (stored.level, stored.map.title, credit)
        }
        None => {
            let file = load_level(path)?;
            let stem = file_name(path.file_stem().map_or(path, AsRef::as_ref));
            let credit = credit(file.author.as_deref(), None);
            (
                file.report.into_level()?,
                file.title.unwrap_or(stem),
                credit,
            )
        }
    };
    let title = format!("{title} {}", credit.unwrap_or_default());
    DuelMap::new(title.trim_end(), level)
        .with_context(|| format!("{} is no map for a duel", file_name(path)))
}

/// The computer plays its seat with no screen. The code is the first line of output.
fn run_unattended(mut screen: DuelScreen, cx: &mut Context) -> anyhow::Result<()> {
    if let Some(remote) = screen.series.table.as_remote() {
        print_line(&remote.link.seat().code)?;
    }
    while !screen.series.is_over() {
        thread::sleep(UNATTENDED_TICK);
        screen.receive(cx);
        screen.keep_time(cx);
        screen.series.failure.take().map_or(Ok(()), Err)?;
    }
    Ok(())
}
