//! Telling a board's rows from text, and a file's dialect from its rows.

use sokoban_engine::Tile;

use super::lines::lines;
use crate::board::{Dialect, has_run_lengths};
use crate::{ReadError, run_length};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Shape {
    /// Part of a board, though perhaps with a typo in it.
    Row,
    /// Part of a board only between two rows: `---` may be floor, or may underline a title.
    Filler,
    /// Text, or blank.
    Other,
}

/// A line without a `;` comment that follows a wall.
pub(super) fn without_comment(line: &str) -> &str {
    match line.split_once(';') {
        Some((row, _)) if row.trim_end().ends_with('#') => row.trim_end(),
        _ => line,
    }
}

pub(super) fn shape(line: &str, dialect: Dialect) -> Shape {
    let line = line.trim();
    if line.is_empty() || line.starts_with(';') {
        return Shape::Other;
    }
    let is_symbol = |c: char| c == '\t' || !matches!(dialect.tile(c), Tile::Invalid(_));
    if line.chars().all(is_symbol) {
        let is_edged = line.contains('#') || (line.contains('*') && is_walled(line));
        return if is_edged || dialect == Dialect::Xop {
            Shape::Row
        } else {
            Shape::Filler
        };
    }
    if dialect == Dialect::Xsb
        && line.chars().all(|c| is_symbol(c) || is_run_syntax(c))
        && let Some(shape) = encoded_shape(line)
    {
        return shape;
    }
    damaged_shape(line, is_symbol)
}

fn is_run_syntax(c: char) -> bool {
    c.is_ascii_digit() || "()|".contains(c)
}

/// Whether the outermost cells, floor aside, are walls or stored boxes.
fn is_walled(line: &str) -> bool {
    let cells = line.trim_matches(|c| is_run_syntax(c) || " \t-_".contains(c));
    cells.starts_with(['#', '*', 'B']) && cells.ends_with(['#', '*', 'B'])
}

/// The shape of a line with run lengths, or `None` if it is none. Titles such as `#2.`, `3B` and
/// `## 12 ##` are well-formed run lengths too, and must not pass.
fn encoded_shape(line: &str) -> Option<Shape> {
    let is_number = |word: &str| word.bytes().all(|byte| byte.is_ascii_digit());
    let has_wall = line.contains(['#', '*']);
    if has_wall && line.contains('|') {
        return Some(Shape::Row);
    }
    run_length::measure(line)?;
    if line.split_whitespace().skip(1).any(is_number) {
        Some(Shape::Other)
    } else if has_wall {
        is_walled(line).then_some(Shape::Row)
    } else {
        line.contains(['-', '_', '|']).then_some(Shape::Filler)
    }
}

/// The shape of a line with characters that no board has. A row with a typo must stay in its board:
/// taken for text, it would cut one level into two.
fn damaged_shape(line: &str, is_symbol: impl Fn(char) -> bool) -> Shape {
    let (mut typos, mut letters) = (0, 0);
    for c in line.chars() {
        typos += usize::from(!is_symbol(c));
        letters = if c.is_alphabetic() && !"XOPxop".contains(c) {
            letters + 1
        } else {
            0
        };
        if letters == 3 {
            return Shape::Other;
        }
    }
    // `#12` and `# 12 #` are titles, but `#0#` is a row with a zero for an `O`.
    let number = line.trim_matches(['#', ' ', '.']).parse::<u32>();
    let is_title = number.is_ok_and(|number| number > 0 || !line.ends_with('#'));
    let walls = line.matches('#').count();
    if walls == 0 || typos * 3 > line.chars().count() * 2 || is_title {
        Shape::Other
    } else if walls > 1 && line.starts_with('#') {
        Shape::Row
    } else {
        Shape::Filler
    }
}

/// Whether a line is a row in one alphabet, or in a mix of the two.
pub(super) fn shows_a_dialect(line: &str) -> bool {
    let is_symbol = |c: char| " \t\u{A0}#-_$.@*+bBpPXO".contains(c) || is_run_syntax(c);
    line.chars().all(is_symbol) && shape(&line.replace(['X', 'O'], "-"), Dialect::Xsb) == Shape::Row
}

/// The file's alphabet, decided from its rows alone, since titles may hold any letter.
pub(super) fn dialect_of(text: &str) -> Result<Dialect, ReadError> {
    let (mut xop_line, mut xsb_line) = (None, None);
    let mut has_xsb_syntax = false;
    for line in lines(text).filter(|line| !line.is_quoted && line.text.contains(['#', '*'])) {
        let row = without_comment(line.text);
        if !shows_a_dialect(row) {
            continue;
        }
        let has_xop = row.contains(['X', 'O']);
        // A lower-case `p` is as likely a typo in XOP, and a line of stars may be an ornament.
        let has_xsb = row.contains(['$', '.', '@', '+', 'b', 'B']) || row.contains("#*");
        has_xsb_syntax |= row.contains(['*', 'p', '|']) || has_run_lengths(row);
        xop_line = xop_line.or((has_xop && row.contains('#')).then_some(line.number));
        xsb_line = xsb_line.or(has_xsb.then_some(line.number));
        if let (Some(xop_line), Some(xsb_line)) = (xop_line, xsb_line) {
            return Err(ReadError::MixedDialects { xop_line, xsb_line });
        }
    }
    let has_open_xsb = || text.contains(['$', '*']) && text.contains(['@', '+']);
    let is_xsb = xsb_line.is_some() || (xop_line.is_none() && (has_xsb_syntax || has_open_xsb()));
    Ok(if is_xsb { Dialect::Xsb } else { Dialect::Xop })
}
