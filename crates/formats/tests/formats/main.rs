//! The readers and writers, through the crate's interface.

mod bad_input;
mod boards;
mod corpus;
mod digits;
mod encodings;
mod limits;
mod open;
mod round_trip;
mod saved_games;
mod slc;
mod titles;
mod variants;
mod wrappings;
mod writing;
mod xop;

use sokoban_formats::{Collection, read, to_xsb};

/// Reads text in which `/` is a newline and `~` a small board.
#[track_caller]
fn parse(text: &str) -> Collection {
    read(file(text).as_bytes()).unwrap()
}

fn file(text: &str) -> String {
    text.replace('~', BOARD).replace('/', "\n")
}

const BOARD: &str = "#####/#@$.#/#####";

/// Each level as XSB with `/` between rows, or else its fault's code and line.
fn boards(collection: &Collection) -> Vec<String> {
    let levels = collection.entries.iter().map(|entry| match entry.level() {
        Ok(level) => to_xsb(level.draft()).trim_end().replace('\n', "/"),
        Err(fault) => format!("{} at {}", fault.code.as_str(), fault.line),
    });
    levels.collect()
}

/// The titles joined by commas, with `-` for none.
fn titles(collection: &Collection) -> String {
    let titles = collection
        .entries
        .iter()
        .map(|entry| entry.title().unwrap_or("-"));
    titles.collect::<Vec<_>>().join(",")
}

/// All that a reader gives, but for line numbers.
fn contents(collection: &Collection) -> String {
    let entries = collection.entries.iter().map(|entry| {
        let level = entry
            .level()
            .map(|level| to_xsb(level.draft()))
            .map_err(|fault| fault.code);
        let said = (
            entry.title(),
            entry.author(),
            entry.notes(),
            entry.best_solution(),
        );
        format!("{level:?} {said:?}\n")
    });
    let header = (&collection.title, &collection.author, &collection.notes);
    format!("{header:?}\n{}", entries.collect::<String>())
}
