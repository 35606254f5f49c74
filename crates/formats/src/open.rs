//! The way in: from a file's bytes to one level, several levels or a diagnosis.

use sokoban_engine::{Draft, Lurd, MAX_FILE_BYTES, Report, Tile, check_xop, decode_xop};

use crate::board::explain;
use crate::hint::add_hint;
use crate::{Collection, Entry, Format, Limits, ReadError, decode, read_within};

/// What a file holds.
#[derive(Clone, Debug)]
pub enum Contents {
    /// One level, valid or not.
    One(Box<OneLevel>),
    /// At least two levels, any of which may be bad.
    Several(Collection),
}

/// The only level of a file, valid or not.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct OneLevel {
    /// The format of its file.
    pub format: Format,
    /// The board, cell for cell.
    pub draft: Draft,
    /// What the validator finds in `draft`.
    pub report: Report,
    /// Its title, or else its file's: one line that is safe to print.
    pub title: Option<String>,
    /// Its author, or else its file's: one line that is safe to print.
    pub author: Option<String>,
    /// Its notes, in lines that are each safe to print.
    pub notes: String,
    /// `None` if the whole file is the board.
    entry: Option<Entry>,
}

/// Reads a file of any format and encoding, both told from its content.
///
/// A plain XOP map gives what [`check_map`] gives, faults and all. So does a small file with no
/// board in it.
pub fn open(file: &[u8], limits: Limits) -> Result<Contents, ReadError> {
    let mut report = check_xop(file);
    if report.level().is_none() {
        let reading = read_within(file, limits);
        if !is_faulty_map(file, &reading) {
            return Contents::of(reading?);
        }
        add_hint(&mut report, file, &reading);
    }
    Ok(Contents::One(Box::new(OneLevel {
        format: Format::Xop,
        draft: Draft::from_xop(&decode_xop(file)),
        report,
        title: None,
        author: None,
        notes: String::new(),
        entry: None,
    })))
}

/// As [`open`], for a file that must hold one level.
pub fn read_one(file: &[u8]) -> Result<OneLevel, ReadError> {
    match open(file, Limits::default())? {
        Contents::One(level) => Ok(*level),
        Contents::Several(collection) => Err(ReadError::SeveralLevels {
            levels: collection.entries.len(),
            format: collection.format.unwrap_or(Format::Xsb),
        }),
    }
}

/// Validates a strict XOP map. If the file is something else that [`open`] reads, an error says
/// what it is and which command takes it. It needs no more than [`MAX_FILE_BYTES`] + 1 bytes.
pub fn check_map(file: &[u8]) -> Report {
    let mut report = check_xop(file);
    if report.level().is_none() {
        let head = &file[..file.len().min(MAX_FILE_BYTES + 1)];
        add_hint(&mut report, head, &crate::read(head));
    }
    report
}

impl Contents {
    fn of(collection: Collection) -> Result<Self, ReadError> {
        let [entry] = &collection.entries[..] else {
            return Ok(Self::Several(collection));
        };
        let format = collection.format.unwrap_or(Format::Xsb);
        let draft = entry.whole_draft().map_err(ReadError::BadLevel)?;
        let mut report = draft.validate();
        for error in report.errors_mut() {
            error.message = explain(error, &draft, format == Format::Xop);
        }
        Ok(Self::One(Box::new(OneLevel {
            format,
            draft,
            report,
            title: entry.title.clone().or(collection.title),
            author: entry.author().map(str::to_owned),
            notes: entry.notes.clone(),
            entry: Some(entry.clone()),
        })))
    }
}

impl OneLevel {
    /// Whether the file is a plain XOP map, so that `draft` is all that it holds.
    pub fn is_whole_file(&self) -> bool {
        self.entry.is_none()
    }

    /// Of the saved games that win when replayed, the one with the fewest pushes, then moves.
    pub fn best_solution(&self) -> Option<Lurd> {
        self.entry.as_ref()?.best_solution()
    }

    /// The most moves that [`OneLevel::best_solution`] replays, found without unfolding them.
    pub fn saved_moves(&self) -> usize {
        self.entry.as_ref().map_or(0, Entry::saved_moves)
    }
}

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
    let slips = tally(&as_xop, is_slip);
    let collection = match reading {
        Ok(collection) => collection,
        Err(ReadError::NoLevel) => return true,
        Err(ReadError::MixedDialects { .. }) => {
            let is_player = |tile| matches!(tile, Tile::Player | Tile::Invalid('@'));
            return pieces >= slips || tally(&as_xop, is_player) <= 1;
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
        (Some(Format::Xop), _, 0 | 1) if slips == 0 => true,
        (Some(Format::Xop), _, 0) => entries.iter().any(|entry| entry.title.is_none()),
        // A stray `$` or a lower-case `p` makes an XOP map look like XSB.
        (Some(Format::Xsb | Format::Sok), [entry], 0) => entry
            .draft()
            .is_ok_and(|as_xsb| pieces >= slips || 2 * tally(&as_xsb, is_slip) >= slips),
        _ => false,
    }
}

fn is_slip(tile: Tile) -> bool {
    matches!(tile, Tile::Invalid(_))
}

fn tally(draft: &Draft, is_counted: impl Fn(Tile) -> bool) -> usize {
    draft.cells().filter(|&(_, tile)| is_counted(tile)).count()
}
