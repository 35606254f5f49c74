//! Boards in LetsLogic's digits, one for each cell.

use std::borrow::Cow;
use std::ops::Range;

use sokoban_engine::{Code, Draft};

use super::lines::{Line, all_lines};
use crate::board::Dialect;

/// What the digits 0 to 9 stand for. 7 is the outside, and the last two are typos.
const SYMBOLS: &[u8; 10] = b" #@$.*+ ??";

/// A board has a wall on each side of its pieces.
const SMALLEST_SIDE: usize = 3;

/// More lines of digits than this in one run are not taken for boards.
const LONGEST_RUN: usize = 100_000;

/// The text with its boards of digits in XSB's symbols. Every line keeps its place and length.
pub(super) fn to_xsb(text: &str) -> Cow<'_, str> {
    let mut spelled = Cow::Borrowed(text);
    let mut lines = all_lines(text).peekable();
    while lines.peek().is_some() {
        let run = lines.by_ref();
        let run = run.take_while(|line| !line.is_quoted && is_digits(line.text));
        let run: Vec<Line> = run.take(LONGEST_RUN).collect();
        for line in boards(&run).into_iter().flat_map(|rows| &run[rows]) {
            let row = spell(line.text);
            spelled.to_mut().replace_range(line.start..line.end(), &row);
        }
    }
    spelled
}

/// Whether a line can be a board's top or bottom row.
pub(super) fn is_edge(line: &str) -> bool {
    is_digits(line) && line.contains('1') && !line.contains(['2', '3', '4', '6', '8', '9'])
}

fn is_digits(line: &str) -> bool {
    let line = line.trim_ascii();
    line.len() >= SMALLEST_SIDE && line.bytes().all(|byte| byte.is_ascii_digit())
}

/// The boards in a run of lines, some of which may be titles such as `101`.
fn boards(run: &[Line]) -> Vec<Range<usize>> {
    let mut boards = Vec::new();
    let (mut start, mut unclaimed) = (0, 0);
    for rows in run.chunk_by(|a, b| a.text.trim().len() == b.text.trim().len()) {
        // A closed rectangle is a whole board, whatever touches it.
        if rows.len() < run.len() && is_closed(rows) {
            boards.extend(board_within(run, unclaimed..start));
            boards.push(start..start + rows.len());
            unclaimed = start + rows.len();
        }
        start += rows.len();
    }
    boards.extend(board_within(run, unclaimed..run.len()));
    boards
}

/// The lines from one edge to the other, if they hold two of the three kinds of piece.
fn board_within(run: &[Line], lines: Range<usize>) -> Option<Range<usize>> {
    let is_edge = |&at: &usize| is_edge(run[at].text);
    let rows = lines.clone().find(is_edge)?..lines.rev().find(is_edge)? + 1;
    let has = |kind: &&&[char]| {
        run[rows.clone()]
            .iter()
            .any(|row| row.text.contains(**kind))
    };
    let kinds: [&[char]; 3] = [&['2', '6'], &['3', '5'], &['4', '5', '6']];
    (rows.len() >= SMALLEST_SIDE && kinds.iter().filter(has).count() >= 2).then_some(rows)
}

fn is_closed(rows: &[Line]) -> bool {
    let tiles = |row: &Line| {
        spell(row.text)
            .chars()
            .map(|c| Dialect::Xsb.tile(c))
            .collect()
    };
    rows.len() >= SMALLEST_SIDE && {
        let report = Draft::from_rows(rows.iter().map(tiles).collect()).validate();
        let mut warnings = report.warnings().iter();
        report.level().is_some() && warnings.all(|warning| warning.code != Code::NotEnclosed)
    }
}

fn spell(row: &str) -> String {
    let symbol = |c: char| c.to_digit(10).map_or(c, |n| SYMBOLS[n as usize].into());
    let spelled: String = row.chars().map(symbol).collect();
    // A blank line would end the board.
    if spelled.trim().is_empty() {
        return "-".repeat(row.len());
    }
    spelled
}
