//! Writing a collection that is being edited, so that it reads back as it was.

use sokoban_engine::{Tile, count};

use crate::loss::Loss;
use crate::text::NoteStyle;
use crate::words::{clean_name, clean_notes};
use crate::write::{level_to_write, rows_of};
use crate::xsb::rows_in;
use crate::{Change, Collection, Entry, Format, Written, read, slc, text, xsb_symbol};

/// A level that is to be written.
struct Board<'a> {
    number: usize,
    entry: &'a Entry,
    rows: Vec<String>,
    is_valid: bool,
}

/// As [`write`](crate::write()), but it keeps more: boards that are not valid levels, notes in XSB,
/// and the titles and notes of an XOP or SLC file that is written in its own format. It then reads
/// the text back, and reports whatever does not come back as it was.
pub fn rewrite(collection: &Collection, format: Format) -> Written {
    let (mut boards, mut changes) = (Vec::new(), Vec::new());
    for (entry, number) in collection.entries.iter().zip(1..) {
        let is_valid = entry.level().is_ok();
        let rows = if is_valid {
            let fitted = level_to_write(entry, format);
            fitted.map(|(level, alteration)| (rows_of(&level, format), alteration))
        } else {
            let rows = unfinished_rows(entry, collection, format);
            rows.map(|rows| (rows, None)).ok_or_else(|| fault(entry))
        };
        match rows {
            Ok((rows, alteration)) => {
                changes.extend(alteration.map(|reason| change(number, false, reason)));
                boards.push(Board {
                    number,
                    entry,
                    rows,
                    is_valid,
                });
            }
            Err(reason) => changes.push(change(number, true, reason)),
        }
    }
    let mut written = most_faithful(collection, &boards, format);
    // A stray character in an unfinished board can make the whole file unreadable.
    if written.is_none() {
        let unfinished = boards.extract_if(.., |board| !board.is_valid);
        changes.extend(unfinished.map(|board| change(board.number, true, fault(board.entry))));
        written = most_faithful(collection, &boards, format);
    }
    let mut written = written.unwrap_or_else(|| crate::write(collection, format));
    if written.levels == boards.len() {
        written.changes.extend(changes);
        written.changes.sort_by_key(|change| change.number);
        written.changes.dedup();
    }
    written
}

fn change(number: usize, skipped: bool, reason: String) -> Change {
    Change {
        number,
        skipped,
        reason,
    }
}

fn fault(entry: &Entry) -> String {
    let fault = entry.level().err().map(|fault| fault.message);
    fault.unwrap_or_default()
}

/// The rows of a board that is no valid level, if a reader would take them for one board.
fn unfinished_rows(entry: &Entry, collection: &Collection, format: Format) -> Option<Vec<String>> {
    let is_xop = format == Format::Xop;
    let rows = match entry.draft() {
        Ok(draft) if is_xop => draft.to_xop()?.lines().map(str::to_owned).collect(),
        Ok(draft) => rows_in(&draft, |tile| match tile {
            Tile::Invalid(character) => character,
            _ => xsb_symbol(tile),
        }),
        Err(_) if is_xop != (collection.format == Some(Format::Xop)) => return None,
        Err(_) => entry.lines_as_read()?.lines().map(str::to_owned).collect(),
    };
    let is_one_board = || {
        let alone = read(rows.join("\n").as_bytes());
        alone.is_ok_and(|alone| match &alone.entries[..] {
            [only] => only.lines_as_read().map(|text| text.lines().count()) == Some(rows.len()),
            _ => false,
        })
    };
    (format == Format::Slc || is_one_board()).then_some(rows)
}

/// The way of writing notes that loses least. `None` if the boards themselves do not read back.
fn most_faithful(collection: &Collection, boards: &[Board], format: Format) -> Option<Written> {
    let is_own_format = collection.format == Some(format);
    let keeps_words = is_own_format || matches!(format, Format::Xsb | Format::Sok);
    let mut loss = Loss::new(format).keeping_words(keeps_words);
    boards.iter().for_each(|board| loss.add(board.entry));
    let mut left_out = loss.phrases(collection);
    if collection.has_digit_boards {
        left_out.push("the digits in which its boards were written".to_owned());
    }
    let attempt = |style| {
        let mut text = String::new();
        let levels = boards.iter().map(|board| (board.entry, board.rows.clone()));
        match format {
            Format::Xop if !keeps_words => text::write_xop(&mut text, levels),
            Format::Xop => {
                let levels = levels.map(|(entry, rows)| (entry, without_blank_rows(rows)));
                text::write_xsb(&mut text, collection, levels, style);
            }
            Format::Xsb => text::write_xsb(&mut text, collection, levels, style),
            Format::Sok => text::write_sok(&mut text, collection, levels),
            Format::Slc => slc::write(&mut text, collection, levels, keeps_words),
        }
        let back = read(text.as_bytes()).unwrap_or_default();
        (back.entries.len() == boards.len()).then(|| {
            let mut written = Written {
                text,
                levels: boards.len(),
                changes: altered_boards(boards, &back),
                left_out: left_out.clone(),
            };
            if keeps_words {
                written
                    .left_out
                    .extend(altered_words(collection, boards, &back));
            }
            written
        })
    };
    let first = attempt(NoteStyle::Comments);
    let losses = |written: &Written| (written.changes.len(), written.left_out.len());
    if first.as_ref().map(losses) == Some((0, left_out.len())) {
        return first;
    }
    let attempts = first.into_iter().chain(attempt(NoteStyle::Blocks));
    attempts.min_by_key(losses)
}

/// A blank line would split an XOP map, and the cell after a row's end is wall anyway.
fn without_blank_rows(mut rows: Vec<String>) -> Vec<String> {
    let blank = rows.iter_mut().filter(|row| row.trim().is_empty());
    blank.for_each(|row| row.push('#'));
    rows
}

/// The boards that would be read as something else, such as one for another game as Sokoban.
fn altered_boards(boards: &[Board], back: &Collection) -> Vec<Change> {
    let code = |entry: &Entry| entry.level().err().map(|fault| fault.code);
    let pairs = boards.iter().zip(&back.entries);
    let altered = pairs.filter(|(board, back)| code(board.entry) != code(back));
    let reason = |entry| format!("the file will no longer show this fault: {}", fault(entry));
    altered
        .map(|(board, _)| change(board.number, false, reason(board.entry)))
        .collect()
}

/// Phrases for the titles, authors and notes that would be read differently.
fn altered_words(collection: &Collection, boards: &[Board], back: &Collection) -> Vec<String> {
    let name = |name: &Option<String>| name.as_deref().and_then(clean_name);
    let author = name(&collection.author);
    let differing = |is_same: &dyn Fn(&Entry, &Entry) -> bool| {
        let pairs = boards.iter().zip(&back.entries);
        pairs
            .filter(|(board, back)| !is_same(board.entry, back))
            .count()
    };
    let of_levels = [
        ("title", differing(&|a, b| a.title() == b.title())),
        (
            "author",
            differing(&|a, b| a.author().or(author.as_deref()) == b.author()),
        ),
        ("notes", differing(&|a, b| a.notes() == b.notes())),
    ];
    let of_header = [
        ("title", name(&collection.title) != back.title),
        ("author", author != back.author),
        ("notes", clean_notes(&collection.notes) != back.notes),
    ];
    let of_levels = of_levels.into_iter().filter(|&(_, levels)| levels > 0);
    let of_header = of_header.into_iter().filter(|&(_, differs)| differs);
    of_levels
        .map(|(part, levels)| format!("the exact {part} of {}", count(levels, "level", "levels")))
        .chain(of_header.map(|(part, _)| format!("the collection's exact {part}")))
        .collect()
}
