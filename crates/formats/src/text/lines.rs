//! A file's lines, without `::` comments, and with `Comment:` blocks marked.

#[derive(Clone, Copy)]
pub(super) struct Line<'a> {
    pub(super) number: usize,
    /// Where it starts in the text, in bytes.
    pub(super) start: usize,
    /// Without its newline.
    pub(super) text: &'a str,
    /// Whether it is in a `Comment:` block, where a picture of a board is not a level.
    pub(super) is_quoted: bool,
}

impl Line<'_> {
    pub(super) fn end(&self) -> usize {
        self.start + self.text.len()
    }
}

pub(super) fn lines(text: &str) -> impl Iterator<Item = Line<'_>> {
    let (mut next_start, mut quoted_until) = (0, 0);
    let all = text
        .split_terminator('\n')
        .zip(1..)
        .map(move |(line, number)| {
            let start = next_start;
            next_start += line.len() + 1;
            if start >= quoted_until && marker(line) == Some(Marker::Opens) {
                let rest = text.get(next_start..).unwrap_or_default();
                quoted_until = block_length(rest).map_or(0, |length| next_start + length);
            }
            Line {
                number,
                start,
                text: line,
                is_quoted: start < quoted_until,
            }
        });
    all.filter(|line| !is_comment(line.text))
}

/// How many of the lines that [`lines`] passes over say something.
pub(super) fn count_comments(text: &str) -> usize {
    let comments = text.lines().filter(|line| is_comment(line));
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
    /// A `Title:` shows that a block was never closed, and that the next end is another's.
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
    for line in rest.split_inclusive('\n') {
        length += line.len();
        if let Some(marker) = marker(line) {
            return (marker == Marker::Closes).then_some(length);
        }
    }
    None
}
