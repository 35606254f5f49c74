//! What forums, chats, web pages and mail put around a board.
//!
//! A file is left as it is unless markup stands alone on a line or beside a row, so a title in an
//! ordinary collection keeps its brackets.

mod markup;

use std::borrow::Cow;

use super::digits;
use super::gap::{Kind, classify, names_a_game};
use super::lines::{LEVEL_BREAK, all_lines, ends_line};
use super::rows::{shows_a_dialect, without_comment};
use markup::{Stripper, unquoted};

const MAIL_HEADERS: [&str; 12] = [
    "from",
    "to",
    "cc",
    "subject",
    "sent",
    "reply-to",
    "in-reply-to",
    "message-id",
    "return-path",
    "received",
    "mime-version",
    "content-type",
];

/// The text without its markup, and with the poster's words turned into `::` comments. Every line
/// keeps its number.
pub(super) fn unwrap(text: &str) -> Cow<'_, str> {
    let survey = Survey::of(text, Stripper::new(text));
    if !survey.has_markup && !survey.is_mail {
        return text.into();
    }
    let mut stripper = Stripper::new(text);
    let mut plain = String::with_capacity(text.len());
    for line in all_lines(text) {
        let was_inside = stripper.is_inside();
        let stripped = stripper.strip(line.text);
        let is_inside = was_inside || unquoted(line.text).is_some();
        let is_outside = !is_inside && (survey.is_mail || !survey.has_bare_row);
        for piece in stripped.split_inclusive(ends_line) {
            let words = piece.trim_end_matches(ends_line);
            if !line.is_quoted && is_chat(words, is_outside) {
                plain.extend(["::", words, LEVEL_BREAK]);
            } else if let Some(heading) = heading(words).filter(|_| is_outside) {
                plain.extend([heading, &piece[words.len()..]]);
            } else {
                plain.push_str(piece);
            }
        }
        plain.push_str(line.ending);
    }
    plain.into()
}

/// Whether this line could make [`unwrap`] change a file, whatever else the file holds.
pub(super) fn could_wrap(line: &str) -> bool {
    let survey = Survey::of(line, Stripper::of_every_tag());
    survey.has_markup || survey.is_mail
}

struct Survey {
    /// Whether markup stands alone on a line or beside a row.
    has_markup: bool,
    /// Whether some row stands outside all markup, so that the text outside may be titles.
    has_bare_row: bool,
    is_mail: bool,
}

impl Survey {
    fn of(text: &str, mut stripper: Stripper) -> Self {
        let (mut has_markup, mut has_bare_row) = (false, false);
        for line in all_lines(text).filter(|line| !line.is_quoted) {
            let stripped = stripper.strip(line.text);
            if stripped == line.text {
                has_bare_row = has_bare_row || (!stripper.is_inside() && is_row(line.text));
            } else if !has_markup && !is_note(line.text) {
                let mut pieces = stripped.split(ends_line);
                let is_alone = pieces.clone().all(|piece| piece.trim().is_empty());
                // A line of `>`, `|` or `~` may be an ornament.
                let is_ornament = line.text.chars().all(|c| ">| ~".contains(c));
                has_markup = (is_alone && !is_ornament) || pieces.any(is_row);
            }
        }
        Self {
            has_markup,
            has_bare_row,
            is_mail: text.lines().next().is_some_and(is_mail_header),
        }
    }
}

fn is_row(line: &str) -> bool {
    shows_a_dialect(without_comment(line)) || digits::is_edge(line)
}

/// Whether a line is a comment or a property, in which any text may stand.
fn is_note(line: &str) -> bool {
    let is_property = |(kind, ..): (Kind, &str, bool)| !matches!(kind, Kind::Prose | Kind::Moves);
    line.trim_start().starts_with([';', ':']) || classify(line, false).is_some_and(is_property)
}

fn is_mail_header(line: &str) -> bool {
    let key = line.split_once(':').map_or("", |(key, _)| key);
    MAIL_HEADERS
        .iter()
        .any(|name| key.eq_ignore_ascii_case(name))
}

/// Whether a line is the poster talking: `Try this:` anywhere, and outside the markup also a
/// greeting or a sentence.
fn is_chat(line: &str, is_outside: bool) -> bool {
    let Some((Kind::Prose, text, false)) = classify(line, false) else {
        return false;
    };
    let words = text.split_whitespace().count();
    let is_label = words <= 2 && text.contains(|c: char| c.is_ascii_digit());
    if is_label || names_a_game(text) || text.starts_with("::") || text.contains(['#', '$']) {
        return false;
    }
    let is_sentence = words >= 5 || (words >= 3 && text.ends_with(['.', '!', '?']));
    let is_greeting = text.ends_with(',');
    text.ends_with(':') || (is_outside && (is_sentence || is_greeting || is_mail_header(text)))
}

/// The words of a Markdown heading, or of a line in bold.
fn heading(line: &str) -> Option<&str> {
    let line = line.trim();
    let bold = || line.strip_prefix("**")?.strip_suffix("**");
    let words = line
        .trim_start_matches('#')
        .strip_prefix(' ')
        .or_else(bold)?;
    let is_prose = !is_row(line) && !words.contains('#') && words.contains(char::is_alphabetic);
    is_prose.then_some(words)
}
