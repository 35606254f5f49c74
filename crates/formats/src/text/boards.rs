//! Cutting a file into boards and the gaps between them.

use sokoban_engine::{Lurd, Tile};

use super::gap::LONGEST_WORD;
use super::lines::{Line, ends_line, lines};
use super::rows::{Shape, shape, without_comment};
use crate::ReadError;
use crate::board::{Board, Dialect};
use crate::limits::{Limits, Usage};

/// The text before a board, or after the last.
#[derive(Clone, Copy)]
pub(super) struct Span<'a> {
    pub(super) text: &'a str,
    /// Whether it comes before the first board.
    pub(super) is_header: bool,
    /// Whether moves at its end are a saved game however short they are: no board follows whose
    /// title they could be, or they win the board before.
    pub(super) may_end_in_moves: bool,
}

/// Rows that follow each other: a level, or only an ornament.
struct Block<'a> {
    first: Line<'a>,
    last: Line<'a>,
}

/// The boards, one more gap than boards, and the number of comments beside rows.
pub(super) fn cut(
    text: &str,
    dialect: Dialect,
    limits: Limits,
) -> Result<(Vec<Board>, Vec<Span<'_>>, usize), ReadError> {
    let (mut boards, mut gaps) = (Vec::new(), Vec::new());
    let (mut gap_start, mut gap_line) = (0, 1);
    let mut comments = 0;
    let mut usage = Usage::new(limits);
    for block in blocks(text, dialect) {
        let mut board = Board::new(dialect, block.first.number);
        let mut own_comments = 0;
        for line in lines(&text[block.first.start..block.last.end()]) {
            let number = block.first.number + line.number - 1;
            let row = without_comment(line.text);
            own_comments += usize::from(row.trim().len() < line.text.trim().len());
            board.add_line(number, row);
        }
        if board.is_too_large() || is_level(board.text(), dialect) {
            let gap = &text[gap_start..block.first.start];
            usage.add_text(gap_line, gap)?;
            usage.add_level(block.first.number, board.cells())?;
            gaps.push(Span {
                text: gap,
                is_header: boards.is_empty(),
                may_end_in_moves: boards
                    .last()
                    .is_some_and(|last| ends_in_short_win(gap, last)),
            });
            boards.push(board);
            comments += own_comments;
            let last = block.last;
            gap_start = last.end()
                + if last.ends_level() {
                    0
                } else {
                    last.ending.len()
                };
            gap_line = last.number + usize::from(last.ending == "\n");
        }
    }
    usage.add_text(gap_line, &text[gap_start..])?;
    gaps.push(Span {
        text: &text[gap_start..],
        is_header: false,
        may_end_in_moves: true,
    });
    boards.shrink_to_fit();
    gaps.shrink_to_fit();
    Ok((boards, gaps, comments))
}

fn ends_in_short_win(gap: &str, board: &Board) -> bool {
    let last = gap
        .trim_end()
        .rsplit(ends_line)
        .next()
        .unwrap_or_default()
        .trim();
    // Longer counts could unfold to millions of moves.
    let is_short = (1..=LONGEST_WORD).contains(&last.len())
        && last.bytes().filter(u8::is_ascii_digit).count() <= 3;
    let moves = Some(last)
        .filter(|_| is_short)
        .and_then(|last| last.parse::<Lurd>().ok());
    moves.is_some_and(|moves| {
        board
            .level()
            .is_ok_and(|level| level.verify(&moves).is_ok())
    })
}

fn blocks(text: &str, dialect: Dialect) -> impl Iterator<Item = Block<'_>> {
    let is_one_map = dialect == Dialect::Xop && is_one_xop_map(text);
    let mut lines = lines(text);
    let mut open: Option<OpenBlock> = None;
    std::iter::from_fn(move || {
        for line in lines.by_ref() {
            let row = without_comment(line.text);
            let shape = match (is_one_map, line.is_quoted) {
                (true, _) => Shape::Row,
                (_, true) => Shape::Other,
                _ => shape(row, dialect),
            };
            let has_player = || row.chars().any(|c| dialect.tile(c).has_player());
            match (shape, &mut open) {
                (Shape::Row, None) => open = Some(OpenBlock::new(line, line, has_player())),
                (Shape::Row, Some(block)) => {
                    if let Some(whole) = block.add_row(line, has_player()) {
                        return Some(whole);
                    }
                }
                (Shape::Filler, Some(block)) => block.follows_filler = true,
                (Shape::Other, Some(_)) => break,
                _ => {}
            }
        }
        open.take().map(|open| open.block)
    })
}

struct OpenBlock<'a> {
    block: Block<'a>,
    has_player: bool,
    follows_filler: bool,
    /// The rows before and after the last filler line that follows the player. The block is split
    /// there if a second player turns up.
    possible_split: Option<(Line<'a>, Line<'a>)>,
}

impl<'a> OpenBlock<'a> {
    fn new(first: Line<'a>, last: Line<'a>, has_player: bool) -> Self {
        Self {
            block: Block { first, last },
            has_player,
            follows_filler: false,
            possible_split: None,
        }
    }

    /// Adds a row. If its player shows that a line such as `-----` parted two boards, returns the
    /// first board and goes on with the second.
    fn add_row(&mut self, row: Line<'a>, has_player: bool) -> Option<Block<'a>> {
        if std::mem::take(&mut self.follows_filler) && self.has_player {
            self.possible_split = Some((self.block.last, row));
        }
        self.block.last = row;
        self.has_player |= has_player;
        let (last, next) = self.possible_split.filter(|_| has_player)?;
        let first = self.block.first;
        *self = Self::new(next, row, true);
        Some(Block { first, last })
    }
}

/// Whether the whole text is one strict XOP map, in which a blank line is a row and does not end
/// the board.
fn is_one_xop_map(text: &str) -> bool {
    text.bytes().all(|byte| b"# XOP\n".contains(&byte)) && text.matches('P').count() == 1
}

/// Whether rows are a level rather than an ornament. A board that lacks its player still counts, so
/// that the levels after it keep their numbers.
fn is_level(rows: &str, dialect: Dialect) -> bool {
    let count = |is: fn(Tile) -> bool| rows.chars().filter(|&c| is(dialect.tile(c))).count();
    let has_wall = rows.contains('#');
    let is_one_row = !rows.trim_end().contains(['\n', '|']);
    if has_wall && !is_one_row {
        count(|tile| tile.has_player() || matches!(tile, Tile::Box | Tile::Storage)) > 0
    } else {
        count(Tile::has_player) == 1 && count(Tile::has_box) > 0
    }
}
