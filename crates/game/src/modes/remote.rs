//! `--remote`: one map from the service, and its win sent back.

use std::io::{self, IsTerminal, Write};
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, ExitCode, Stdio};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;
use std::{env, thread};

use sokoban_client::{Client, Playable};
use sokoban_engine::{Game, Level, Lurd, count};
use sokoban_play::Outcome;
use sokoban_program::{note, print_line};
use sokoban_progress::ProgressFile;

use super::single;
use super::tally::Tally;
use crate::unsent::Outbox;

/// How long a fetch may take before the player is told what is going on.
const SILENT_WAIT: Duration = Duration::from_secs(1);
/// How long the exit waits for the rank. Sending goes on after it.
const RANK_WAIT: Duration = Duration::from_millis(300);
/// Goes before the moves of an assisted win, on their way to the sender.
const ASSISTED: &str = "assisted ";

pub(crate) fn run(client: &Client, id: u64) -> anyhow::Result<ExitCode> {
    let Playable {
        map, level, notice, ..
    } = fetch(client, id)?;
    let waiting = Outbox::of(client).waiting();
    if notice.is_none() && waiting > 0 && start_sender(client, id, "").is_ok() {
        let wins = count(waiting, "earlier win", "earlier wins");
        note(format!("Sending {wins} in the background."));
    }
    let is_counted = notice.is_none() && map.plays.is_some();
    let tally = is_counted.then(|| Tally::begin(client, id)).flatten();
    let newest = notice.is_none().then(|| client.newest_revision(&map).ok());
    let revision = newest.flatten().flatten().map(|new| new.id);
    let revision = revision.or(map.revised_by);
    let offline = notice.map_or("", |_| ", offline copy");
    let credit = map.credit().unwrap_or_default();
    let revised = revision.map(|new| format!(", revised as map {new}"));
    let revised = revised.unwrap_or_default();
    let title = format!("{} (map {id}{revised}{offline}) {credit}", map.title);
    let (play, code) = single::run(&level, title.trim_end())?;
    let is_won = play.outcome() == Some(Outcome::Won);
    if let Some(tally) = tally.filter(|_| is_won) {
        tally.win();
    }
    if is_won {
        report_win(client, id, play.game());
    }
    if let Some(new) = revision {
        let command = client.play_command(new);
        note(format!(
            "Map {id} has been revised. Play the new one: {command}"
        ));
    }
    Ok(code)
}

/// Submits a win if there is a login, and says how that went.
pub(super) fn report_win(client: &Client, id: u64, game: &Game) {
    if client.is_logged_in() {
        match submit_win(client, id, game.lurd(), was_helped(game.level())) {
            Ok(report) => note(report.trim_end()),
            Err(error) => note(format!("Your solution was not sent: {error}")),
        }
    }
}

/// Whether the full game has given its last player a hint for this puzzle, or shown a solution.
fn was_helped(level: &Level) -> bool {
    let progress = ProgressFile::of_user().and_then(|file| file.load());
    progress.is_ok_and(|all| all.was_helped(all.last_player(), &level.puzzle_key()))
}

/// The map, or with a notice its saved copy.
pub(crate) fn fetch(client: &Client, id: u64) -> anyhow::Result<Playable> {
    let playable = wait_aloud(client, &format!("map {id}"), || client.map_to_play(id))?;
    playable.notice.iter().for_each(note);
    Ok(playable)
}

/// Runs `request`, and says what it is waiting for if that takes long.
pub(crate) fn wait_aloud<T>(client: &Client, what: &str, request: impl FnOnce() -> T) -> T {
    let waiting = format!("Waiting for {what} from {} ...", client.server());
    let (_fetching, finished) = mpsc::channel::<()>();
    thread::spawn(move || {
        let is_slow = finished.recv_timeout(SILENT_WAIT) == Err(RecvTimeoutError::Timeout);
        if is_slow && io::stderr().is_terminal() {
            note(waiting);
        }
    });
    request()
}

/// Leaves the sending to a copy of this program, so that a slow service neither holds up the exit
/// nor loses the win.
fn start_sender(client: &Client, id: u64, solution: &str) -> io::Result<Child> {
    let mut sender = Command::new(env::current_exe()?)
        .args(["--send-win", "--remote", &id.to_string()])
        .args(["--server", client.server()])
        .env("SOKOBAN_KEY", client.key_of_map(id).unwrap_or_default())
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::null())
        .process_group(0)
        .spawn()?;
    if let Some(mut input) = sender.stdin.take() {
        input.write_all(solution.as_bytes())?;
    }
    Ok(sender)
}

/// Starts sending a win. Gives the sender's report if it comes within [`RANK_WAIT`].
fn submit_win(client: &Client, id: u64, solution: Lurd, assisted: bool) -> io::Result<String> {
    let mark = if assisted { ASSISTED } else { "" };
    let sender = start_sender(client, id, &format!("{mark}{solution}"))?;
    let (tell, told) = mpsc::channel();
    thread::Builder::new().spawn(move || tell.send(sender.wait_with_output()))?;
    Ok(match told.recv_timeout(RANK_WAIT) {
        Ok(output) => String::from_utf8_lossy(&output?.stdout).into_owned(),
        Err(_) => "Your solution is being sent in the background.".to_owned(),
    })
}

/// The other side of [`start_sender`]: sends the solution on stdin and prints one line, or given
/// no moves sends the wins that are waiting.
pub(crate) fn send_win(client: &Client, id: u64) -> anyhow::Result<ExitCode> {
    let input = io::read_to_string(io::stdin())?;
    let marked = input.strip_prefix(ASSISTED);
    let solution: Lurd = marked.unwrap_or(&input).parse()?;
    let outbox = Outbox::of(client);
    if solution.moves() == 0 {
        outbox.resend();
        return Ok(ExitCode::SUCCESS);
    }
    match outbox.send(id, &solution, marked.is_some()) {
        Ok(submitted) => print_line(format_args!("{submitted}."))?,
        Err(error) => print_line(format_args!("{error:#}"))?,
    }
    Ok(ExitCode::SUCCESS)
}
