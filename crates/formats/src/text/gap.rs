//! The text between two boards, line by line.

use super::boards::Span;
use super::lines::{Marker, lines, marker};
use crate::variant::Variant;

/// Moves this short and alone before a board are more likely its title: `Dull`, `3D`.
pub(super) const LONGEST_WORD: usize = 8;

/// Keys that are never a title, wherever they stand.
const OTHER_KEYS: &str = "comment,comment-end,created,date,date created,date of last change,\
    description,difficulty,e-mail,email,homepage,id,moves,pushes,solver,time,url,view,web site,\
    website";

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kind {
    Prose,
    /// Prose in a `Comment:` block.
    Quoted,
    /// Any number of lines of LURD.
    Moves,
    Title,
    Author,
    Copyright,
    Collection,
    OtherProperty,
}

#[derive(Clone, Copy)]
pub(super) struct Note<'a> {
    pub(super) kind: Kind,
    /// The line without its `;`.
    pub(super) text: &'a str,
    pub(super) is_comment: bool,
    pub(super) follows_blank: bool,
}

impl<'a> Note<'a> {
    /// What follows a property's key.
    pub(super) fn value(&self) -> &'a str {
        self.text
            .split_once(':')
            .map_or("", |(_, value)| value.trim())
    }

    pub(super) fn is_prose(&self) -> bool {
        self.kind == Kind::Prose
    }

    /// Whether it leads up to a board, as `Here is my level:` does, rather than names it.
    pub(super) fn is_introduction(&self) -> bool {
        !self.is_comment && is_introduction(self.text)
    }

    /// The number of a title such as `12`, `Level 12`, `soko012` or `12 'Name'`.
    pub(super) fn number(&self) -> Option<u32> {
        let start = self.text.find(|c: char| c.is_ascii_digit())?;
        let (before, rest) = self.text.split_at(start);
        let digits = rest.split(|c: char| !c.is_ascii_digit()).next()?;
        let is_label = self.is_prose() && before.split_whitespace().count() <= 3;
        digits.parse().ok().filter(|_| is_label)
    }

    /// Whether it is a saved game on one line, such as `Solution: rrU`.
    fn holds_moves(&self) -> bool {
        let key = self.text.split(':').next().unwrap_or_default().trim_end();
        let is_key = |name: &&str| key.eq_ignore_ascii_case(name);
        let is_announced = names_a_game(self.text) || ["best", "lurd", "moves"].iter().any(is_key);
        self.kind != Kind::Quoted && is_announced && is_moves(self.value())
    }
}

/// Whether the first of the notes after a board is the title of the moves that follow it. A
/// comment that touches the board, and not the moves, is the board's.
pub(super) fn opens_with_game(notes: &[Note]) -> bool {
    let [title, moves, ..] = notes else {
        return false;
    };
    let belongs_to_board = title.is_comment && !title.follows_blank && moves.follows_blank;
    moves.kind == Kind::Moves && (!belongs_to_board || names_a_game(title.text))
}

pub(super) fn is_introduction(text: &str) -> bool {
    text.ends_with(':') && text.split_whitespace().count() >= 3 && !names_a_game(text)
}

/// Whether a line is the title of a saved game.
pub(super) fn names_a_game(text: &str) -> bool {
    let mut words = text.split(|c: char| !c.is_alphabetic()).take(2);
    let names = ["solution", "savegame", "snapshot"];
    words.any(|word| names.iter().any(|name| word.eq_ignore_ascii_case(name)))
}

pub(super) struct Gap<'a> {
    pub(super) notes: Vec<Note<'a>>,
    /// Whether a blank line parts the last note from the next board.
    pub(super) ends_blank: bool,
}

impl<'a> Gap<'a> {
    pub(super) fn parse(span: Span<'a>) -> Self {
        let mut notes: Vec<Note> = Vec::new();
        let mut follows_blank = false;
        // Where the moves start, while the last line was moves.
        let mut moves_start = None;
        for line in lines(span.text) {
            let open_moves = moves_start.take();
            let (kind, text, is_comment) = match classify(line.text, line.is_quoted) {
                Some(found) => found,
                None => {
                    follows_blank |= line.text.trim().is_empty();
                    continue;
                }
            };
            let continues = |text: &str| kind == Kind::Moves || text.bytes().all(is_move_byte);
            if let (Some(start), Some(last)) = (open_moves, notes.last_mut())
                && !is_comment
                && !line.is_quoted
                && continues(text)
                && !(line.end() + 1 >= span.text.len() && text.parse::<u32>().is_ok())
            {
                last.text = &span.text[start..line.end()];
                moves_start = open_moves;
                continue;
            }
            let mut note = Note {
                kind,
                text,
                is_comment,
                follows_blank: std::mem::take(&mut follows_blank),
            };
            if note.holds_moves() {
                let (kind, title) = (Kind::Prose, text.split(':').next().unwrap_or(text));
                notes.push(Note {
                    kind,
                    text: title,
                    ..note
                });
                (note.kind, note.text, note.follows_blank) = (Kind::Moves, note.value(), false);
            }
            if note.kind == Kind::Moves {
                moves_start = Some(line.start + line.text.trim_end().len() - note.text.len());
            }
            notes.push(note);
        }
        let before_last = notes.iter().rev().nth(1);
        let is_announced = before_last.is_some_and(|note| names_a_game(note.text));
        if let Some(last) = notes.last_mut()
            && last.kind == Kind::Moves
            && last.text.len() <= LONGEST_WORD
            && (last.follows_blank || span.is_header)
            && !span.may_end_in_moves
            && !is_announced
        {
            last.kind = Kind::Prose;
        }
        Self {
            notes,
            ends_blank: follows_blank,
        }
    }

    /// Where the last run of lines starts. Saved games and blocks end one as a blank line does.
    pub(super) fn last_paragraph(&self) -> usize {
        let start = self.notes.iter().rposition(|note| note.follows_blank);
        let is_closing = |note: &Note| matches!(note.kind, Kind::Moves | Kind::Quoted);
        let closed = self.notes.iter().rposition(is_closing).map(|at| at + 1);
        start.max(closed).unwrap_or(0)
    }

    /// The run of lines that comes first.
    pub(super) fn first_paragraph(&self) -> &[Note<'a>] {
        let end = self
            .notes
            .iter()
            .skip(1)
            .position(|note| note.follows_blank);
        &self.notes[..end.map_or(self.notes.len(), |at| at + 1)]
    }

    pub(super) fn has_sok_features(&self) -> bool {
        self.notes
            .iter()
            .any(|note| !note.is_comment && !note.is_prose())
    }
}

/// A line's kind, its text, and whether it is a comment. `None` for blank lines, underlines and the
/// end of a `Comment:` block.
pub(super) fn classify(line: &str, is_quoted: bool) -> Option<(Kind, &str, bool)> {
    if is_quoted {
        let text = match marker(line) {
            Some(Marker::Closes) => return None,
            Some(Marker::Opens) => line.split_once(':')?.1.trim(),
            _ => line.strip_prefix("; ").unwrap_or(line),
        };
        return Some((Kind::Quoted, text, false));
    }
    let line = line.trim();
    let uncommented = match line.strip_prefix("# ").or(line.strip_prefix("//")) {
        Some(rest) => rest.trim_end_matches('#'),
        None => line.trim_start_matches(';'),
    };
    let (text, is_comment) = (uncommented.trim(), uncommented.len() < line.len());
    if text
        .chars()
        .all(|c| "-=_*#~| ".contains(c) || c.is_control())
    {
        return None;
    }
    let is_game = !is_comment && is_moves(text);
    Some((
        if is_game { Kind::Moves } else { kind_of(text) },
        text,
        is_comment,
    ))
}

fn kind_of(text: &str) -> Kind {
    let Some((key, _)) = text.split_once(':') else {
        return Kind::Prose;
    };
    let is = |name: &str| key.trim_end().eq_ignore_ascii_case(name);
    match () {
        () if is("title") => Kind::Title,
        () if is("author") || is("authors") => Kind::Author,
        () if is("copyright") => Kind::Copyright,
        () if is("collection") || is("set") => Kind::Collection,
        () if OTHER_KEYS.split(',').any(is) => Kind::OtherProperty,
        () if Variant::declared_by(text).is_some() => Kind::OtherProperty,
        () => Kind::Prose,
    }
}

fn is_move_byte(byte: u8) -> bool {
    b"lurdLURD0123456789()[]{}* \t".contains(&byte)
}

fn is_moves(text: &str) -> bool {
    text.bytes().all(is_move_byte) && text.contains(char::is_alphabetic)
}
