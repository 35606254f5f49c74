//! Telling an XOP map with typos from a file in another format.

use sokoban_engine::{Draft, MAX_FILE_BYTES, Tile, decode_xop};

use crate::{Collection, Entry, Format, ReadError, decode};

/// Whether a file that is no valid map is best shown as one XOP map with faults, rather than as
/// what the collection reader made of it.
pub(crate) fn is_faulty_map(file: &[u8], reading: &Result<Collection, ReadError>) -> bool {
    if file.len() > MAX_FILE_BYTES || decode::unmarked_utf16(file).is_some() && reading.is_ok() {
        return false;
    }
    let as_xop = Draft::from_xop(&decode_xop(file));
    let pieces = tally(&as_xop, |tile| {
        matches!(tile, Tile::Box | Tile::Storage | Tile::Player)
    });
    let typos = tally(&as_xop, is_typo);
    let collection = match reading {
        Ok(collection) => collection,
        Err(ReadError::NoLevel) => return true,
        Err(ReadError::MixedDialects { .. }) => {
            let is_player = |tile| matches!(tile, Tile::Player | Tile::Invalid('@'));
            return pieces >= typos || tally(&as_xop, is_player) <= 1;
        }
        Err(_) => return false,
    };
    let entries = &collection.entries[..];
    if entries.iter().any(Entry::is_declared_variant) {
        return false;
    }
    let valid = entries.iter().filter(|entry| entry.level().is_ok());
    match (collection.format, entries, valid.take(2).count()) {
        // A blank row and a second player make an unfinished drawing look like two maps.
        (Some(Format::Xop), _, 0 | 1) if typos == 0 => true,
        (Some(Format::Xop), _, 0) => entries.iter().any(|entry| entry.title.is_none()),
        // A stray `$` or a lower-case `p` makes an XOP map look like XSB.
        (Some(Format::Xsb | Format::Sok), [entry], 0) => entry
            .draft()
            .is_ok_and(|as_xsb| pieces >= typos || 2 * tally(&as_xsb, is_typo) >= typos),
        _ => false,
    }
}

fn is_typo(tile: Tile) -> bool {
    matches!(tile, Tile::Invalid(_))
}

fn tally(draft: &Draft, is_counted: impl Fn(Tile) -> bool) -> usize {
    draft.cells().filter(|&(_, tile)| is_counted(tile)).count()
}
