//! Telling the user what a file that is no strict XOP map is, and which command takes it.

use sokoban_engine::{Code, Lurd, Report};

use crate::faulty_map::is_faulty_map;
use crate::{Collection, Format, ReadError, decode};

/// Adds a sentence to the error that the file's real format caused.
pub(crate) fn add_hint(report: &mut Report, file: &[u8], reading: &Result<Collection, ReadError>) {
    let is_caused = |code| {
        matches!(
            code,
            Code::InvalidCharacter | Code::TooLarge | Code::MultiplePlayers
        )
    };
    let mut errors = report.errors_mut().iter_mut();
    if let Some(error) = errors.find(|error| is_caused(error.code))
        && let Some(hint) = hint(error.code, file, reading)
    {
        error.message = format!("{}. {hint}", error.message);
    }
}

fn hint(code: Code, file: &[u8], reading: &Result<Collection, ReadError>) -> Option<String> {
    const COMMANDS: &str = "play it with `my_sokoban --collection FILE`, \
                            or convert it with `sokoban convert FILE --to xop`";
    let Ok(collection) = reading else {
        let moves = decode::decode(file).parse::<Lurd>().ok()?;
        let hint =
            "This looks like a solution, not a map: replay it with `sokoban verify MAP FILE`";
        return (moves.moves() > 0).then(|| hint.to_owned());
    };
    let entries = &collection.entries;
    if let Err(bad) = entries.first()?.draft()
        && bad.code == Code::UnsupportedVariant
    {
        return Some(format!("This is not Sokoban, and {}", bad.message));
    }
    let hint = match collection.format? {
        Format::Xop if entries.len() > 1 && entries.iter().any(|map| map.level().is_ok()) => {
            "The file seems to hold several maps: play them with `my_sokoban --collection FILE`, \
             or take one out with `sokoban convert FILE --to xop --level N`"
        }
        _ if is_faulty_map(file, reading) => return None,
        Format::Xop if decode::unmarked_utf16(file).is_some() => {
            "This looks like UTF-16 with no byte order mark: save it as UTF-8"
        }
        Format::Xop if code != Code::InvalidCharacter => return None,
        Format::Xop => {
            "The file seems to have a title line or other text beside the map: remove it, \
             or convert the file with `sokoban convert FILE --to xop`"
        }
        _ if collection.has_digit_boards => {
            return Some(format!("This looks like LetsLogic's digits: {COMMANDS}"));
        }
        Format::Slc => return Some(format!("This looks like an SLC collection: {COMMANDS}")),
        format => return Some(format!("This looks like {format}, not XOP: {COMMANDS}")),
    };
    Some(hint.to_owned())
}
