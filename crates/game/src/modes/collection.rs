//! `--collection` and `--remote-collection`: levels one after the other.

use std::io::{self, IsTerminal};
use std::process::ExitCode;
use std::sync::Arc;

use anyhow::{Context as _, ensure};
use sokoban_client::Client;
use sokoban_console::{Capture, Session};
use sokoban_play::{Outcome, Play};
use sokoban_program::{OutputError, note, print_line};

use super::{QUIT, WON, remote, single};
use crate::app::{self, Context, Screen};
use crate::library::{Choice, Playlist, SolvedOnline, Source};
use crate::screens::{Levels, Playing, Purpose};

/// A collection of the service. It has at least one level.
pub(crate) fn fetch(client: &Client, id: u64) -> anyhow::Result<Arc<Playlist>> {
    let what = format!("collection {id}");
    let levels = remote::wait_aloud(client, &what, || Playlist::fetch(client, id))?;
    ensure!(levels.len() > 0, "{what} holds no map yet");
    Ok(levels)
}

/// Starts at `index`, or else at the first level that is not solved. `origin` is the service that
/// the levels came from.
pub(crate) fn run(
    levels: &Arc<Playlist>,
    index: Option<usize>,
    server: Option<String>,
    origin: Option<&Client>,
) -> anyhow::Result<ExitCode> {
    let playable = || levels.find(0..levels.len(), |_| true);
    let first = index.or_else(playable).unwrap_or(0);
    levels.get(first)?;
    if !io::stdin().is_terminal() {
        return run_scripted(levels, first, origin);
    }
    let mut cx = Context::load(server);
    if let Some(client) = origin {
        cx.take_solved_online(SolvedOnline::fetch(client));
    }
    let mut stack: Vec<Box<dyn Screen>> = Vec::new();
    if levels.len() > 1 {
        stack.push(Box::new(Levels::new(levels, Purpose::Play, &cx)));
    }
    let index = index.unwrap_or_else(|| Levels::first_unsolved(levels, &cx));
    stack.push(Box::new(Playing::open(
        Choice::new(levels, index),
        &mut cx,
    )?));
    let cx = app::run(cx, stack)?;
    Ok(ExitCode::from(if cx.chosen_won { WON } else { QUIT }))
}

/// With the keys and rules of `my_sokoban MAP`, up to the first level that is not won.
fn run_scripted(
    levels: &Playlist,
    first: usize,
    origin: Option<&Client>,
) -> anyhow::Result<ExitCode> {
    let mut session: Session = Session::open(Capture::Keys).context("cannot read keys")?;
    for index in first..levels.len() {
        let puzzle = match levels.get(index) {
            Ok(puzzle) => puzzle,
            Err(error) => {
                note(format!("{error:#}"));
                continue;
            }
        };
        match print_line(format_args!("Level {}: {}", index + 1, puzzle.title)) {
            // A closed pipe does not end the game, so the keys still decide the exit status.
            Err(OutputError::Closed) => {}
            printed => printed?,
        }
        let mut play = Play::new(&puzzle.level);
        single::take_keys(&mut session, &mut play, &puzzle.title)?;
        let code = single::print_result(&play, io::stdout().is_terminal())?;
        if play.outcome() != Some(Outcome::Won) {
            return Ok(code);
        }
        if let (Some(client), &Source::Online { id, .. }) = (origin, &puzzle.source) {
            remote::report_win(client, id, play.game());
        }
    }
    Ok(ExitCode::from(WON))
}
