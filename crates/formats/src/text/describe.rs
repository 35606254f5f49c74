//! From notes to titles, authors and saved games.

use super::gap::{Kind, Note, opens_with_game};
use super::layout::{Layout, looks_like_property};
use super::lines::lines;
use crate::saved_game::SavedGame;
use crate::variant::Variant;
use crate::words::{add_line, clean_name};
use crate::{Collection, Entry};

/// A first line longer than this describes a collection rather than names it.
const LONGEST_NAME: usize = 80;

/// The notes on both sides of one board.
pub(super) struct Description<'a> {
    pub(super) head: &'a [Note<'a>],
    pub(super) tail: &'a [Note<'a>],
    pub(super) layout: &'a Layout,
}

impl Description<'_> {
    pub(super) fn apply(&self, mut entry: Entry) -> Entry {
        let notes = || self.head.iter().chain(self.tail);
        let title_key = property(notes(), Kind::Title);
        let title_line = self.title_line();
        let author = property(notes(), Kind::Author);
        entry.title = match title_key {
            Some(key) => clean_name(key.value()),
            None => {
                title_line.and_then(|line| clean_name(unquoted(line.text).unwrap_or(line.text)))
            }
        };
        entry.author = author
            .and_then(|key| clean_name(key.value()))
            .map(Into::into);

        let used = [title_key, title_line, author];
        let mut rest = notes().filter(|&note| !is_among(note, &used)).peekable();
        while let Some(note) = rest.next() {
            let moves = match note.kind {
                Kind::Moves => Some(note),
                Kind::Prose => rest.next_if(|next| next.kind == Kind::Moves),
                _ => None,
            };
            match (moves, entry.games.last_mut()) {
                (Some(moves), _) => entry.games.push(SavedGame {
                    title: clean_name(note.text).filter(|_| note.is_prose()),
                    moves: lines(moves.text)
                        .flat_map(|line| line.text.split_whitespace())
                        .collect(),
                    notes: String::new(),
                }),
                (None, Some(game)) => add_note(&mut game.notes, note),
                (None, None) => add_note(&mut entry.notes, note),
            }
        }
        entry
    }

    fn title_line(&self) -> Option<&Note<'_>> {
        let is_game = opens_with_game(self.tail);
        let below = self.tail.first().filter(|note| note.is_prose() && !is_game);
        let below = below.filter(|note| note.is_comment || !looks_like_property(note.text));
        if self.layout.titles_below {
            let is_closing_note =
                |note: &&Note| self.layout.text_touches_previous && note.follows_blank;
            below
                .filter(|note| !is_closing_note(note))
                .or(title_above(self.head))
        } else {
            // In joined files, some titles may be comments below their boards all the same.
            title_above(self.head).or(below.filter(|note| note.is_comment && !note.follows_blank))
        }
    }
}

/// The title among the lines above a board: a name in single quotes, or the only line, or a first
/// line that is a comment or has a number.
fn title_above<'a>(head: &'a [Note<'a>]) -> Option<&'a Note<'a>> {
    let prose = || {
        head.iter()
            .filter(|note| note.is_prose() && !note.is_introduction())
    };
    let is_title =
        |first: &&Note| prose().count() == 1 || first.is_comment || first.number().is_some();
    let quoted = prose().find(|note| unquoted(note.text).is_some());
    quoted.or(prose().next().filter(is_title))
}

pub(super) fn unquoted(text: &str) -> Option<&str> {
    text.strip_prefix('\'')?
        .strip_suffix('\'')
        .filter(|name| !name.trim().is_empty())
}

fn property<'a>(mut notes: impl Iterator<Item = &'a Note<'a>>, kind: Kind) -> Option<&'a Note<'a>> {
    notes.find(|note| note.kind == kind && !note.value().is_empty())
}

fn is_among(note: &Note, used: &[Option<&Note>]) -> bool {
    used.iter()
        .flatten()
        .any(|other| std::ptr::eq(other.text, note.text))
}

fn add_note(notes: &mut String, note: &Note) {
    if note.follows_blank && !notes.is_empty() {
        notes.push('\n');
    }
    add_line(notes, note.text);
}

/// What the text before the first level says of the whole file.
pub(super) fn header(notes: &[Note]) -> Collection {
    let find = |kind| property(notes.iter(), kind);
    let title_key = find(Kind::Collection).or(find(Kind::Title));
    let author_key = find(Kind::Author).or(find(Kind::Copyright));
    let first_line = notes.first().filter(|first| {
        let is_set_apart = notes
            .get(1)
            .is_none_or(|next| next.follows_blank || !next.is_prose());
        let is_name = first.is_prose()
            && !first.text.ends_with(':')
            && first.text.chars().count() <= LONGEST_NAME;
        title_key.is_none() && is_name && (is_set_apart || first.is_comment)
    });
    let (name, credited) = match first_line.map(|line| (line.text, split_credit(line.text))) {
        Some((_, Some((name, author)))) => (Some(name), Some(author)),
        other => (other.map(|(name, _)| name), None),
    };
    let mut collection = Collection {
        title: title_key.map(Note::value).or(name).and_then(clean_name),
        author: author_key
            .map(Note::value)
            .or(credited)
            .and_then(clean_name),
        ..Collection::default()
    };
    let used = [title_key, first_line, find(Kind::Author)];
    for note in notes.iter().filter(|note| !is_among(note, &used)) {
        add_note(&mut collection.notes, note);
    }
    collection
}

/// The game that these notes say their level or file is for.
pub(super) fn variant(notes: &[Note]) -> Option<Variant> {
    let mut properties = notes.iter().filter(|note| note.kind == Kind::OtherProperty);
    properties.find_map(|note| Variant::declared_by(note.text))
}

/// The two parts of `Name, by Author`.
fn split_credit(line: &str) -> Option<(&str, &str)> {
    line.match_indices(',').find_map(|(at, _)| {
        let author = line[at + 1..].trim_start().strip_prefix("by")?;
        author
            .starts_with(char::is_whitespace)
            .then_some((&line[..at], author))
    })
}

/// Parts a level's own notes from the header of another file that was joined on after it.
pub(super) fn split_off_header<'a>(tail: &'a [Note<'a>]) -> (&'a [Note<'a>], &'a [Note<'a>]) {
    let (mut paragraph, mut has_title) = (0, false);
    for (at, note) in tail.iter().enumerate() {
        if note.follows_blank {
            paragraph = at;
        }
        let opens_a_file = match note.kind {
            Kind::Collection => true,
            Kind::Copyright => note.is_comment,
            Kind::Title => std::mem::replace(&mut has_title, true),
            _ => false,
        };
        let is_last_part = || tail[at..].iter().all(|note| note.kind != Kind::Moves);
        if opens_a_file && tail[paragraph].follows_blank {
            return tail.split_at(if is_last_part() {
                paragraph
            } else {
                tail.len()
            });
        }
    }
    (tail, &[])
}
