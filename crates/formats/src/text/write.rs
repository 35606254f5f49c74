//! Writing XOP, XSB and SOK. No title or note can pass for a board, a property or moves.

use super::describe::unquoted;
use super::gap::{Kind, classify, is_introduction};
use super::lines::marker;
use super::rows::{Shape, shape, shows_a_dialect, without_comment};
use super::wrapping::could_wrap;
use crate::board::Dialect;
use crate::words::{clean_name, clean_notes};
use crate::{Collection, Entry};

const MOVES_PER_LINE: usize = 70;

/// How XSB gets its notes.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum NoteStyle {
    LeftOut,
    /// After `;`, as XSB files have them. Such a line may read back as a title or a property.
    Comments,
    /// In SOK's `Comment:` blocks.
    Blocks,
}

pub(crate) fn write_xop<'a>(
    text: &mut String,
    levels: impl Iterator<Item = (&'a Entry, Vec<String>)>,
) {
    let mut levels = levels.peekable();
    while let Some((_, rows)) = levels.next() {
        let is_one_of_several = !text.is_empty() || levels.peek().is_some();
        start_paragraph(text);
        for row in rows {
            text.push_str(&row);
            // A blank line would split the map in two. The cell after a row's end counts as wall,
            // so adding that wall keeps the puzzle as it is.
            if is_one_of_several && row.trim().is_empty() {
                text.push('#');
            }
            text.push('\n');
        }
    }
}

pub(crate) fn write_xsb<'a>(
    text: &mut String,
    collection: &Collection,
    levels: impl Iterator<Item = (&'a Entry, Vec<String>)>,
    style: NoteStyle,
) {
    let notes = |text: &mut String, lines: &str| match style {
        NoteStyle::LeftOut => {}
        NoteStyle::Comments => comments(text, lines),
        NoteStyle::Blocks => notes(text, lines),
    };
    let author = header(text, "; ", collection);
    notes(text, &clean_notes(&collection.notes));
    for (entry, rows) in levels {
        start_paragraph(text);
        let title_line = entry.title().filter(|title| is_plain(title));
        if let Some(title) = title_line {
            text.extend(["; ", title, "\n"]);
        }
        board(text, &rows);
        property(
            text,
            "; ",
            "Title",
            entry.title().filter(|_| title_line.is_none()),
        );
        let own_author = entry.author().filter(|&own| Some(own) != author.as_deref());
        property(text, "; ", "Author", own_author);
        notes(text, entry.notes());
    }
}

pub(crate) fn write_sok<'a>(
    text: &mut String,
    collection: &Collection,
    levels: impl Iterator<Item = (&'a Entry, Vec<String>)>,
) {
    header(text, "", collection);
    notes(text, &clean_notes(&collection.notes));
    let mut gap_start = 0;
    for (entry, rows) in levels {
        let title_line = entry
            .title()
            .filter(|title| is_plain(title) && !is_introduction(title));
        // By SOK's rule, the only line of text before a board is its title.
        if title_line.is_none() && text[gap_start..].lines().count() == 1 {
            text.push_str("Comment:\nComment-End:\n");
        }
        start_paragraph(text);
        if let Some(title) = title_line {
            text.extend([title, "\n"]);
        }
        board(text, &rows);
        gap_start = text.len();
        property(text, "", "Title", entry.title());
        property(text, "", "Author", entry.author());
        notes(text, entry.notes());
        for game in &entry.games {
            let title = game
                .title
                .as_deref()
                .filter(|title| keeps_game_title(title));
            text.extend(["\n", title.unwrap_or("Snapshot"), "\n"]);
            moves(text, &game.moves);
            notes(text, &game.notes);
        }
    }
}

/// Wraps the moves so that every line has a letter. A line of counts and marks alone would be read
/// as a title, an underline or a row.
fn moves(text: &mut String, mut rest: &str) {
    while let Some(first_letter) = rest.find(char::is_alphabetic)
        && let Some((line, after)) = rest.split_at_checked(MOVES_PER_LINE.max(first_letter + 1))
        && after.contains(char::is_alphabetic)
    {
        text.extend([line, "\n"]);
        rest = after;
    }
    text.extend([rest, "\n"]);
}

/// Whether a saved game's title can be written. SOK cannot quote one that looks like a row, a
/// property or moves.
pub(crate) fn keeps_game_title(title: &str) -> bool {
    is_plain(title)
}

/// Writes the file's title and author, and returns the author.
fn header(text: &mut String, prefix: &str, collection: &Collection) -> Option<String> {
    let title = collection.title.as_deref().and_then(clean_name);
    let author = collection.author.as_deref().and_then(clean_name);
    property(text, prefix, "Collection", title.as_deref());
    property(text, prefix, "Author", author.as_deref());
    author
}

fn board(text: &mut String, rows: &[String]) {
    text.extend(rows.iter().flat_map(|row| [row, "\n"]));
}

fn comments(text: &mut String, notes: &str) {
    for line in notes.lines() {
        text.extend([if line.is_empty() { "" } else { "; " }, line, "\n"]);
    }
}

fn start_paragraph(text: &mut String) {
    if !text.is_empty() {
        text.push('\n');
    }
}

fn property(text: &mut String, prefix: &str, key: &str, value: Option<&str>) {
    if let Some(value) = value {
        text.extend([prefix, key, ": ", value, "\n"]);
    }
}

fn notes(text: &mut String, notes: &str) {
    if notes.is_empty() {
        return;
    }
    text.push_str("Comment:\n");
    for line in notes.lines() {
        // Other programs look for boards and moves inside a block too, so a line that could pass
        // for one is written as a `;` comment.
        let is_harmless = is_plain(line.trim()) || line.is_empty() || is_harmless_property(line);
        text.extend([if is_harmless { "" } else { "; " }, line, "\n"]);
    }
    text.push_str("Comment-End:\n");
}

fn is_harmless_property(line: &str) -> bool {
    let is_other = classify(line, false) == Some((Kind::OtherProperty, line, false));
    is_other && marker(line).is_none()
}

/// Whether the reader takes a line for plain text, and gives it back unchanged.
fn is_plain(line: &str) -> bool {
    let is_game = line.split_once(':').is_some_and(|(_, moves)| {
        classify(moves, false).is_some_and(|(kind, ..)| kind == Kind::Moves)
    });
    classify(line, false) == Some((Kind::Prose, line, false))
        && !is_game
        && !line.starts_with("::")
        && !line.starts_with('<')
        && !could_wrap(line)
        && marker(line).is_none()
        && unquoted(line).is_none()
        && !shows_a_dialect(without_comment(line))
        && [Dialect::Xsb, Dialect::Xop]
            .iter()
            .all(|&dialect| shape(without_comment(line), dialect) == Shape::Other)
}
