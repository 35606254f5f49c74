//! A player's solutions as a SOK file that other programs open.

use std::path::Path;
use std::process::ExitCode;

use anyhow::{Context, ensure};
use sokoban_client::Client;
use sokoban_engine::{Code, Draft, Level, Tile, count, printable};
use sokoban_files::{file_name, write_file};
use sokoban_formats::{Collection, Entry, Format, is_assisted, read, write};
use sokoban_program::{note, print};
use sokoban_progress::Progress;
use sokoban_solver::Measure;

pub(super) fn local(player: &str, progress: &Progress) -> anyhow::Result<Collection> {
    let mut entries = Vec::new();
    for puzzle in progress.solved(player) {
        if puzzle.solutions.is_none() {
            let title = printable(&puzzle.title);
            note(format_args!(
                "{title} is left out: its stored moves do not win it"
            ));
            continue;
        }
        let wins =
            [false, true].map(|assisted| (progress.wins(player, &puzzle, assisted), assisted));
        let mut entry = Entry::new(&enclosed(puzzle.level))
            .with_title(&puzzle.title)
            .with_author(
                &puzzle
                    .credit
                    .designer
                    .or(puzzle.credit.uploader)
                    .unwrap_or_default(),
            );
        for (bests, assisted) in wins {
            if let Some(bests) = bests {
                entry = entry
                    .with_win(bests.by(Measure::Pushes), assisted)
                    .with_win(bests.by(Measure::Moves), assisted);
            }
        }
        entries.push(entry);
    }
    let player = printable(player);
    ensure!(
        !entries.is_empty(),
        "{player} has no solutions yet. Win a level in `my_sokoban --menu`, or give --player or --remote"
    );
    let mut collection = Collection::new(entries);
    collection.title = Some(format!("Solutions of {player}"));
    Ok(collection)
}

pub(super) fn remote(client: &Client) -> anyhow::Result<Collection> {
    ensure!(
        client.is_logged_in(),
        "--remote needs a login. Run `sokoban login` or `sokoban register`"
    );
    let text = client.own_solutions()?;
    ensure!(
        !text.trim().is_empty(),
        "you have no solutions on the service yet. Win one of its maps, or run `sokoban submit`"
    );
    let mut collection = read(text.as_bytes()).context("cannot read the service's file")?;
    for entry in &mut collection.entries {
        let level = entry.level().context("the service sent an invalid map")?;
        let bare = Entry::new(&enclosed(level))
            .with_title(entry.title().unwrap_or_default())
            .with_author(entry.author().unwrap_or_default())
            .with_notes(entry.notes());
        let wins =
            (entry.saved_games()).filter_map(|(title, win)| Some((win.ok()?, is_assisted(title))));
        *entry = wins.fold(bare, |entry, (win, assisted)| {
            entry.with_win(&win, assisted)
        });
    }
    Ok(collection)
}

pub(super) fn save(collection: &Collection, out: Option<&Path>) -> anyhow::Result<ExitCode> {
    let text = write(collection, Format::Sok).text;
    let Some(path) = out.filter(|path| path.as_os_str() != "-") else {
        print(text)?;
        return Ok(ExitCode::SUCCESS);
    };
    write_file(path, text)?;
    let solutions = collection.entries.iter().map(Entry::saved_game_count).sum();
    note(format_args!(
        "wrote {} of {} to {}",
        count(solutions, "solution", "solutions"),
        count(collection.entries.len(), "level", "levels"),
        file_name(path)
    ));
    Ok(ExitCode::SUCCESS)
}

/// Other programs refuse a board whose edge stands for a wall, so such a board gets a frame of
/// walls. It stays open only if the frame would make it too large.
fn enclosed(level: Level) -> Level {
    let report = level.draft().validate();
    if (report.warnings().iter()).all(|warning| warning.code != Code::NotEnclosed) {
        return level;
    }
    let wall = vec![Tile::Wall; level.width() + 2];
    let mut rows = vec![wall; level.height() + 2];
    for (at, tile) in level.draft().cells() {
        rows[at.y + 1][at.x + 1] = tile;
    }
    Draft::from_rows(rows).to_level().unwrap_or(level)
}
