//! Taking mail quotes, BBCode, HTML and Markdown out of one line after another.

use std::borrow::Cow;

use quick_xml::escape::unescape;

use crate::text::lines::{LEVEL_BREAK, LINE_BREAK};
use crate::text::rows::shows_a_dialect;

/// What opens or closes a block of code in Markdown, wikis and source files.
const FENCES: [&str; 8] = [
    "```",
    "'''",
    "~~~",
    "\"\"\"",
    "{{{",
    "}}}",
    "{code}",
    "{noformat}",
];

/// What a forum shows above a block of code, and a copy of the page keeps.
const CAPTIONS: [&str; 3] = ["code:", "code: select all", "select all"];

/// What mail has in a line of dashes before and after an enclosure.
const SCISSORS: [&str; 4] = ["cut here", "snip", "8<", ">8"];

/// Tags that hold a board as it was typed.
const BLOCK_TAGS: [&str; 5] = ["code", "pre", "quote", "blockquote", "spoiler"];

/// Tags whose end also ends a line.
const LINE_TAGS: [&str; 4] = ["div", "p", "li", "tr"];

/// Tags whose end also ends a paragraph.
const HEADING_TAGS: [&str; 5] = ["title", "h1", "h2", "h3", "h4"];

/// Tags that need no end tag.
const LONE_TAGS: [&str; 7] = ["br", "hr", "p", "img", "meta", "link", "!doctype"];

/// The most tag names that are learnt from one file.
const MAX_NAMES: usize = 64;

pub(super) struct Stripper<'a> {
    /// The names that the file has end tags for, so that `[Easy]` is no tag. `None` takes any.
    closed_names: Option<Vec<&'a str>>,
    /// Whether the file's quotes have a space after the `>` that is no part of the row.
    pads_quotes: bool,
    open_tags: usize,
    is_fenced: bool,
}

impl<'a> Stripper<'a> {
    pub(super) fn new(text: &'a str) -> Self {
        let mut names = Vec::new();
        let tags = text.match_indices(['<', '[']);
        for tag in tags.filter_map(|(at, _)| Tag::at_start_of(&text[at..])) {
            if tag.is_end && names.len() < MAX_NAMES && !tag.is_among(&names) {
                names.push(tag.name);
            }
        }
        let mut quotes = text.lines().filter_map(unquoted);
        Self {
            closed_names: Some(names),
            pads_quotes: quotes.all(|rest| rest.is_empty() || rest.starts_with(' ')),
            ..Self::of_every_tag()
        }
    }

    pub(super) fn of_every_tag() -> Self {
        Self {
            closed_names: None,
            pads_quotes: false,
            open_tags: 0,
            is_fenced: false,
        }
    }

    /// Whether the lines so far have left a block of code open.
    pub(super) fn is_inside(&self) -> bool {
        self.open_tags > 0 || self.is_fenced
    }

    /// The line without markup. Where markup ended a line or a block, there is a break.
    pub(super) fn strip<'l>(&mut self, line: &'l str) -> Cow<'l, str> {
        let line = match unquoted(line) {
            Some(rest) if self.pads_quotes => rest.strip_prefix(' ').unwrap_or(rest),
            rest => rest.unwrap_or(line),
        };
        let is_cut = line.starts_with('-') && is_among(line.trim_matches(['-', ' ']), &SCISSORS);
        if is_cut || is_among(line.trim(), &CAPTIONS) {
            return LEVEL_BREAK.into();
        }
        if !line.contains([
            '<', '[', '&', '`', '~', '"', '\'', '{', '}', '\\', '\u{200B}',
        ]) {
            return line.into();
        }
        let line = self.without_tags(line);
        let line = self.without_fences(line);
        let line = line.replace("&nbsp;", " ").replace('\u{200B}', "");
        let line = unescape(&line).unwrap_or(Cow::Borrowed(&line));
        quoted_row(&line).unwrap_or_else(|| line.into()).into()
    }

    fn without_tags(&mut self, line: &str) -> String {
        // Tags around a single row do not part it from the next.
        let mut holds_a_board = line.contains('|');
        let (mut plain, mut rest, mut opened_here) = (String::new(), line, 0_usize);
        let mut has_text = false;
        while let Some(at) = rest.find(['<', '[']) {
            let tag = Tag::at_start_of(&rest[at..]).filter(|tag| self.knows(tag));
            let text = &rest[..at + usize::from(tag.is_none())];
            has_text |= !text.trim().is_empty();
            plain.push_str(text);
            rest = &rest[text.len()..];
            let Some(tag) = tag else { continue };
            rest = &rest[tag.length..];
            let is_block = tag.is_among(&BLOCK_TAGS);
            if tag.is_among(&["br"]) {
                holds_a_board |= opened_here > 0;
                plain.push_str(LINE_BREAK);
            } else if tag.is_end {
                self.open_tags = self.open_tags.saturating_sub(is_block.into());
                let ends_a_board = holds_a_board && (is_block || tag.is_among(&["p"]));
                if opened_here == 0 || ends_a_board || tag.is_among(&HEADING_TAGS) {
                    plain.push_str(LEVEL_BREAK);
                } else if tag.is_among(&LINE_TAGS) && !plain.ends_with(LINE_BREAK) {
                    plain.push_str(LINE_BREAK);
                }
                opened_here = opened_here.saturating_sub(1);
            } else {
                opened_here += 1;
                self.open_tags += usize::from(is_block);
                if is_block && !has_text {
                    plain.clear();
                } else if is_block && !plain.ends_with(LINE_BREAK) {
                    plain.push_str(LEVEL_BREAK);
                }
            }
        }
        // The line's own end stands for a last `<br>`.
        match plain.strip_suffix(LINE_BREAK) {
            Some(plain) if rest.trim().is_empty() => plain.to_owned(),
            _ => plain + rest,
        }
    }

    fn knows(&self, tag: &Tag) -> bool {
        let names = self.closed_names.as_deref();
        names.is_none_or(|names| tag.is_among(names))
            || tag.is_among(&BLOCK_TAGS[..2])
            || (tag.is_html && tag.is_among(&LONE_TAGS))
    }

    fn without_fences(&mut self, line: String) -> String {
        let Some(fence) = FENCES.into_iter().find(|fence| line.contains(fence)) else {
            return line;
        };
        // A fence may be longer than three characters, and may name a language.
        let pieces = line
            .split(fence)
            .map(|piece| piece.trim_matches(['`', '~']));
        let mut pieces: Vec<_> = pieces.collect();
        self.is_fenced ^= pieces.len().is_multiple_of(2);
        if let [_, language] = &mut pieces[..]
            && language.trim().starts_with(char::is_alphabetic)
            && language.trim().chars().all(char::is_alphanumeric)
        {
            *language = "";
        }
        pieces.join(LEVEL_BREAK)
    }
}

/// What follows the `>` or `|` marks of a quoted line.
pub(super) fn unquoted(line: &str) -> Option<&str> {
    let marks = line.len() - line.trim_start_matches([' ', '>', '|']).len();
    Some(&line[line[..marks].rfind(['>', '|'])? + 1..])
}

/// The row in a string of source code, in Markdown's backticks, or behind its backslashes.
fn quoted_row(line: &str) -> Option<String> {
    const QUOTES: [char; 3] = ['"', '\'', '`'];
    let row = line.trim_start().strip_prefix(QUOTES).unwrap_or(line);
    let closed = row
        .trim_end_matches([' ', ',', ';', '+'])
        .strip_suffix(QUOTES);
    let row = closed.unwrap_or(row);
    let row = row.strip_suffix("\\n").unwrap_or(row).replace('\\', "");
    (row.len() >= 3 && shows_a_dialect(&row)).then_some(row)
}

/// A tag of BBCode or HTML.
struct Tag<'a> {
    name: &'a str,
    is_end: bool,
    is_html: bool,
    length: usize,
}

impl<'a> Tag<'a> {
    fn at_start_of(text: &'a str) -> Option<Self> {
        let is_html = text.starts_with('<');
        let (open, close) = if is_html { ('<', '>') } else { ('[', ']') };
        let inner = text.strip_prefix(open)?;
        let (inner, after) = inner.split_at(inner.find([open, close, '\n'])?);
        let (is_end, named) = (inner.starts_with('/'), inner.trim_start_matches('/'));
        let name = named.split([' ', '=', '/', ':']).next()?;
        let word = name.strip_prefix('!').unwrap_or(name);
        let is_name = word.starts_with(|c: char| c.is_ascii_alphabetic())
            && word.chars().all(|c| c.is_ascii_alphanumeric());
        (is_name && after.starts_with(close)).then_some(Self {
            name,
            is_end,
            is_html,
            length: inner.len() + 2,
        })
    }

    fn is_among(&self, names: &[&str]) -> bool {
        is_among(self.name, names)
    }
}

fn is_among(text: &str, names: &[&str]) -> bool {
    names.iter().any(|name| text.eq_ignore_ascii_case(name))
}
