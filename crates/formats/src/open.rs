//! The way in: from a file's bytes to one level, several levels or a diagnosis.

use sokoban_engine::{Draft, Lurd, MAX_FILE_BYTES, Report, check_xop, decode_xop};

use crate::board::explain;
use crate::faulty_map::is_faulty_map;
use crate::hint::add_hint;
use crate::{Collection, Entry, Format, Limits, ReadError, read_within};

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

    /// As [`Entry::best_solutions`].
    pub fn best_solutions(&self) -> Vec<Lurd> {
        self.entry.iter().flat_map(Entry::best_solutions).collect()
    }

    /// The most moves that [`OneLevel::best_solution`] replays, found without unfolding them.
    pub fn saved_moves(&self) -> usize {
        self.entry.as_ref().map_or(0, Entry::saved_moves)
    }
}
