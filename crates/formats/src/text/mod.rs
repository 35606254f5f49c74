//! The plain-text formats. One reader serves XOP, XSB and SOK, since real files blend them.
//!
//! It strips markup and spells out boards of digits. Then it cuts the file into boards and the gaps
//! of text between them, learns from all the gaps on which side of a board this file puts titles,
//! and then gives the notes of each gap to the board before or after it.

mod boards;
mod describe;
mod digits;
mod gap;
mod layout;
mod lines;
mod rows;
mod wrapping;
mod write;

pub(crate) use lines::ends_line;
pub(crate) use write::{NoteStyle, keeps_game_title, write_sok, write_xop, write_xsb};

use std::borrow::Cow;

use crate::board::Dialect;
use crate::variant::Variant;
use crate::{Collection, Entry, Format, Limits, ReadError};
use describe::Description;
use gap::{Gap, Kind};
use layout::Layout;

pub(crate) fn read(text: &str, limits: Limits) -> Result<Collection, ReadError> {
    let unwrapped = wrapping::unwrap(text);
    let spelled = digits::to_xsb(&unwrapped);
    let mut collection = read_plain(&spelled, limits)?;
    collection.has_digit_boards = matches!(spelled, Cow::Owned(_));
    Ok(collection)
}

fn read_plain(text: &str, limits: Limits) -> Result<Collection, ReadError> {
    let dialect = rows::dialect_of(text)?;
    let (boards, gaps, row_comments) = boards::cut(text, dialect, limits)?;
    if boards.is_empty() {
        return Err(ReadError::NoLevel);
    }
    let layout = Layout::of(&gaps);
    let is_sok = |board: &str| board.contains(|c: char| c.is_alphanumeric() || c == '|');
    let mut has_sok_features = boards.iter().any(|board| is_sok(board.text()));

    let mut before = Gap::parse(gaps[0]);
    let mut head = layout.head_of_first(&before);
    let mut collection = describe::header(&before.notes[..head]);
    collection.unread_comments = row_comments + lines::count_comments(text);
    let mut author = collection.author.as_deref().map(Into::into);
    let mut variant = describe::variant(&before.notes[..head]);
    has_sok_features |= before.has_sok_features();
    collection.entries.reserve_exact(boards.len());
    for (mut board, &gap) in boards.into_iter().zip(&gaps[1..]) {
        let after = Gap::parse(gap);
        has_sok_features |= after.has_sok_features();
        let is_last = collection.entries.len() + 2 == gaps.len();
        let next_head = if is_last {
            after.notes.len()
        } else {
            layout.head_after(&before.notes[head..], &after)
        };
        let (tail, new_header) = describe::split_off_header(&after.notes[..next_head]);
        let own_variant = describe::variant(tail).or(describe::variant(&before.notes[head..]));
        board.variant = own_variant.or(variant).unwrap_or(Variant::Sokoban);
        let description = Description {
            head: &before.notes[head..],
            tail,
            layout: &layout,
        };
        let mut entry = description.apply(Entry::from_board(board));
        entry.author = entry.author.or_else(|| author.clone());
        collection.entries.push(entry);
        if !new_header.is_empty() {
            variant = describe::variant(new_header);
            let unread = new_header.iter().filter(|note| note.kind != Kind::Author);
            collection.unread_comments += unread.count();
            author = describe::header(new_header)
                .author
                .map(Into::into)
                .or(author);
        }
        (before, head) = (after, next_head);
    }
    collection.format = Some(match dialect {
        Dialect::Xop => Format::Xop,
        Dialect::Xsb if has_sok_features => Format::Sok,
        Dialect::Xsb => Format::Xsb,
    });
    Ok(collection)
}
