//! Writing a collection in any format.

use std::fmt;

use sokoban_engine::Level;

use crate::loss::Loss;
use crate::text::NoteStyle;
use crate::xsb::xsb_rows;
use crate::{Collection, Entry, Format, slc, text, to_xop};

/// A file's text, and how its levels differ from the collection's.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Written {
    /// To be stored as UTF-8.
    pub text: String,
    /// How many levels it holds.
    pub levels: usize,
    /// Each level that was skipped or altered, in order. The user must be told.
    pub changes: Vec<Change>,
    /// What else it lacks, in phrases such as `2 saved games`. The user must be told.
    pub left_out: Vec<String>,
}

/// A level that could not be written as it was. It prints as a sentence.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Change {
    /// Its number in the collection, from 1.
    pub number: usize,
    /// Whether it was left out, rather than altered.
    pub skipped: bool,
    /// Why it was left out, or what was altered.
    pub reason: String,
}

impl fmt::Display for Change {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let outcome = if self.skipped { " skipped" } else { "" };
        write!(f, "level {}{outcome}: {}", self.number, self.reason)
    }
}

/// Writes every level that the format can hold. XOP keeps the boards alone, XSB and SLC add
/// titles and authors, and SOK keeps notes and saved games too.
pub fn write(collection: &Collection, format: Format) -> Written {
    let (mut count, mut changes) = (0, Vec::new());
    let mut loss = Loss::new(format);
    // One level is unfolded at a time.
    let levels = collection
        .entries
        .iter()
        .zip(1..)
        .filter_map(|(entry, number)| {
            let (level, reason) = match level_to_write(entry, format) {
                Ok((level, alteration)) => (Some(level), alteration),
                Err(reason) => (None, Some(reason)),
            };
            let skipped = level.is_none();
            changes.extend(reason.map(|reason| Change {
                number,
                skipped,
                reason,
            }));
            let level = level?;
            count += 1;
            loss.add(entry);
            Some((entry, rows_of(&level, format)))
        });
    let mut text = String::new();
    match format {
        Format::Xop => text::write_xop(&mut text, levels),
        Format::Xsb => text::write_xsb(&mut text, collection, levels, NoteStyle::LeftOut),
        Format::Sok => text::write_sok(&mut text, collection, levels),
        Format::Slc => slc::write(&mut text, collection, levels, false),
    }
    Written {
        text,
        levels: count,
        changes,
        left_out: loss.phrases(collection),
    }
}

/// The level as the format can hold it and what that altered, or why it cannot.
pub(crate) fn level_to_write(
    entry: &Entry,
    format: Format,
) -> Result<(Level, Option<String>), String> {
    let level = entry.level().map_err(|bad| bad.to_string())?;
    if format != Format::Xop {
        return Ok((level, None));
    }
    let xop = to_xop(&level).map_err(|reason| reason.to_string())?;
    Ok((xop.level, xop.moved.map(|moved| moved.to_string())))
}

pub(crate) fn rows_of(level: &Level, format: Format) -> Vec<String> {
    match format {
        Format::Xop => level
            .draft()
            .to_grid()
            .text
            .lines()
            .map(str::to_owned)
            .collect(),
        _ => xsb_rows(level.draft()),
    }
}
