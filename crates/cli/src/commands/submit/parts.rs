//! Sending a file's saved games in parts that the service takes.

use std::thread;
use std::time::Duration;

use anyhow::Context;
use sokoban_client::{Client, Error, Fate, GameReport, MAX_IMPORT_BYTES};
use sokoban_formats::{Collection, Entry, Format, write};
use sokoban_program::note;

// The service takes 10,000 levels, 200,000 lines, and 16 million cells and moves. It counts the
// cells of its own copy of each board, which may be larger.
const MAX_GAMES: usize = 10_000;
const MAX_LINES: usize = 200_000;
const MAX_CELLS_AND_MOVES: usize = 8_000_000;

/// How often, and for how long at most, a part waits for a busy service.
const MAX_WAITS: usize = 5;
const LONGEST_WAIT: Duration = Duration::from_secs(60);

/// A valid level, with its number in the file.
struct Numbered<'a> {
    number: usize,
    entry: &'a Entry,
    cells_and_moves: usize,
}

/// Adds a report on each saved game of these numbered levels, until a request fails.
pub(super) fn submit(
    client: &Client,
    levels: &[(usize, Entry)],
    assisted: bool,
    reports: &mut Vec<GameReport>,
) -> anyhow::Result<()> {
    let mut valid = Vec::new();
    for &(number, ref entry) in levels {
        match entry.level() {
            Ok(level) => valid.push(Numbered {
                number,
                entry,
                cells_and_moves: level.width() * level.height() * entry.saved_game_count()
                    + entry.saved_moves(),
            }),
            Err(bad) => refuse(number, entry, Fate::InvalidMap, &bad.to_string(), reports),
        }
    }
    if valid.is_empty() {
        return Ok(());
    }
    submit_or_halve(client, &valid, assisted, reports)
}

fn submit_or_halve(
    client: &Client,
    levels: &[Numbered<'_>],
    assisted: bool,
    reports: &mut Vec<GameReport>,
) -> anyhow::Result<()> {
    let Some(text) = as_one_part(levels) else {
        if let [level] = levels {
            let reason = "its level has more saved moves than the service takes at once";
            refuse(level.number, level.entry, Fate::TooLarge, reason, reports);
            return Ok(());
        }
        let (first, second) = levels.split_at(levels.len() / 2);
        submit_or_halve(client, first, assisted, reports)?;
        return submit_or_halve(client, second, assisted, reports);
    };
    for mut report in send(client, &text, assisted)? {
        let level = report.level.checked_sub(1).and_then(|at| levels.get(at));
        let level = level.context("the service reported on a level that was not sent")?;
        report.level = level.number;
        report.title = level.entry.title().map(str::to_owned);
        reports.push(report);
    }
    Ok(())
}

/// The levels as SOK, unless they are too many for one request.
fn as_one_part(levels: &[Numbered<'_>]) -> Option<String> {
    let games: usize = levels
        .iter()
        .map(|level| level.entry.saved_game_count())
        .sum();
    let work: usize = levels.iter().map(|level| level.cells_and_moves).sum();
    if games > MAX_GAMES || work > MAX_CELLS_AND_MOVES {
        return None;
    }
    let entries = levels.iter().map(|it| it.entry.clone().with_notes(""));
    let text = write(&Collection::new(entries.collect()), Format::Sok).text;
    (text.len() <= MAX_IMPORT_BYTES && text.lines().count() <= MAX_LINES).then_some(text)
}

fn send(client: &Client, text: &str, assisted: bool) -> Result<Vec<GameReport>, Error> {
    let submit = || match assisted {
        true => client.submit_assisted_games(text.as_bytes()),
        false => client.submit_saved_games(text.as_bytes()),
    };
    for _ in 0..MAX_WAITS {
        let reply = submit();
        let problem = reply.as_ref().err().and_then(Error::problem);
        match problem.and_then(|problem| problem.retry_after) {
            Some(wait) if wait <= LONGEST_WAIT => {
                note(format_args!(
                    "the service is busy: waiting {} s",
                    wait.as_secs()
                ));
                thread::sleep(wait);
            }
            _ => return reply,
        }
    }
    submit()
}

fn refuse(number: usize, entry: &Entry, fate: Fate, reason: &str, reports: &mut Vec<GameReport>) {
    reports.extend((1..=entry.saved_game_count()).map(|game| {
        let mut report = GameReport::new(number, entry.title().map(str::to_owned), game, fate);
        report.reason = Some(reason.to_owned());
        report
    }));
}
