//! Titles, authors and notes, made safe to print and the same in every format.

use sokoban_engine::printable;

/// Longer titles and authors are cut: they are shown on one line.
const MAX_NAME_CHARS: usize = 500;

pub(crate) fn clean_name(text: &str) -> Option<String> {
    let text = text.trim();
    let cut = text.char_indices().nth(MAX_NAME_CHARS);
    let name = clean_line(&text[..cut.map_or(text.len(), |(at, _)| at)]);
    (!name.is_empty()).then_some(name)
}

pub(crate) fn clean_notes(text: &str) -> String {
    let mut notes = String::new();
    for line in text.trim().lines() {
        add_line(&mut notes, line);
    }
    notes
}

pub(crate) fn add_line(notes: &mut String, line: &str) {
    if !notes.is_empty() {
        notes.push('\n');
    }
    notes.push_str(&clean_line(line));
}

/// Also replaces the characters that would not survive writing and reading: a reader drops U+FEFF,
/// and XML cannot hold U+FFFE and U+FFFF.
fn clean_line(line: &str) -> String {
    const UNWRITABLE: [char; 3] = ['\u{FEFF}', '\u{FFFE}', '\u{FFFF}'];
    let line = printable(line.trim_end());
    if line.contains(UNWRITABLE) {
        return line.replace(UNWRITABLE, "\u{FFFD}");
    }
    line
}
