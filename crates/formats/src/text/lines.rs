//! A file's lines, without `::` comments, and with `Comment:` blocks marked.

/// A form feed. It parts two levels as a blank line does, and adds nothing to the line number.
pub(super) const LEVEL_BREAK: &str = "\u{C}";

/// A vertical tab. It ends a line, and adds nothing to the line number.
pub(super) const LINE_BREAK: &str = "\u{B}";

#[derive(Clone, Copy)]
pub(super) struct Line<'a> {
    pub(super) number: usize,
    /// Where it starts in the text, in bytes.
    pub(super) start: usize,
    /// Without its ending.
    pub(super) text: &'a str,
    /// The character that ends it, if any.
    pub(super) ending: &'a str,
    /// Whether it is in a `Comment:` block, where a picture of a board is not a level.
    pub(super) is_quoted: bool,
}

impl Line<'_> {
    pub(super) fn end(&self) -> usize {
        self.start + self.text.len()
    }

    /// Whether its ending also counts as a blank line.
    pub(super) fn ends_level(&self) -> bool {
        self.ending.starts_with(parts_levels)
    }
}

/// NUL, the ends of text and of transmission, form feed, Ctrl-Z and ASCII's four separators.
fn parts_levels(character: char) -> bool {
    matches!(
        character,
        '\0' | '\u{3}' | '\u{4}' | '\u{C}' | '\u{1A}' | '\u{1C}'..='\u{1F}'
    )
}

pub(crate) fn ends_line(character: char) -> bool {
    matches!(character, '\n' | '\u{B}') || parts_levels(character)
}

/// The lines that are read: no `::` comments, and a blank line for each break between levels.
pub(super) fn lines(text: &str) -> impl Iterator<Item = Line<'_>> {
    all_lines(text).flat_map(|line| {
        let blank = line.ends_level().then_some(Line {
            start: line.end(),
            text: "",
            ..line
        });
        (!is_comment(line.text))
            .then_some(line)
            .into_iter()
            .chain(blank)
    })
}

pub(super) fn all_lines(text: &str) -> impl Iterator<Item = Line<'_>> {
    let (mut next_start, mut next_number, mut quoted_until) = (0, 1, 0);
    text.split_inclusive(ends_line).map(move |whole| {
        let line = whole.strip_suffix(ends_line).unwrap_or(whole);
        let (start, number, ending) = (next_start, next_number, &whole[line.len()..]);
        next_start += whole.len();
        next_number += usize::from(ending == "\n");
        if start >= quoted_until && marker(line) == Some(Marker::Opens) {
            let length = block_length(&text[next_start..]);
            quoted_until = length.map_or(0, |length| next_start + length);
        }
        Line {
            number,
            start,
            text: line,
            ending,
            is_quoted: start < quoted_until,
        }
    })
}

/// How many of the lines that [`lines`] passes over hold a letter or a digit.
pub(super) fn count_comments(text: &str) -> usize {
    let comments = text.split(ends_line).filter(|line| is_comment(line));
    comments
        .filter(|line| line.contains(char::is_alphanumeric))
        .count()
}

fn is_comment(line: &str) -> bool {
    line.trim_start().starts_with("::")
}

#[derive(PartialEq)]
pub(super) enum Marker {
    Opens,
    Closes,
    /// A `Title:` shows that a block was never closed, and that the next `Comment-End:` belongs to
    /// a later block.
    Interrupts,
}

pub(super) fn marker(line: &str) -> Option<Marker> {
    let line = line.trim();
    let (key, has_colon) = line
        .split_once(':')
        .map_or((line, false), |(key, _)| (key, true));
    let is = |name: &str| key.trim_end().eq_ignore_ascii_case(name);
    if is("comment-end") || is("comment_end") || is("comment end") {
        Some(Marker::Closes)
    } else if has_colon && is("comment") {
        Some(Marker::Opens)
    } else {
        (has_colon && is("title")).then_some(Marker::Interrupts)
    }
}

/// How far a block reaches into `rest`, if it is closed.
fn block_length(rest: &str) -> Option<usize> {
    let mut length = 0;
    for line in rest.split_inclusive(ends_line) {
        length += line.len();
        if let Some(marker) = marker(line.trim_end_matches(ends_line)) {
            return (marker == Marker::Closes).then_some(length);
        }
    }
    None
}
