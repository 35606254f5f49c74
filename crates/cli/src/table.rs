//! Columns for people to read.

use unicode_width::UnicodeWidthStr;

/// A cell wider than this does not widen its column, so one long title leaves other rows alone.
const WIDEST_PADDING: usize = 40;

/// Rows under a heading. A heading that starts with `>` aligns its column to the right.
pub(crate) fn table<const N: usize>(headings: [&str; N], rows: &[[String; N]]) -> String {
    let names = headings.map(|heading| heading.trim_start_matches('>').to_owned());
    let all = || std::iter::once(&names).chain(rows);
    let widths: [usize; N] = std::array::from_fn(|column| {
        let widths = all().map(|row| row[column].width());
        widths
            .filter(|&width| width <= WIDEST_PADDING)
            .max()
            .unwrap_or(0)
    });
    let mut text = String::new();
    for row in all() {
        for ((cell, heading), width) in row.iter().zip(headings).zip(widths) {
            let padding = " ".repeat(width.saturating_sub(cell.width()));
            if heading.starts_with('>') {
                text.extend([&padding, cell, "  "]);
            } else {
                text.extend([cell, &padding, "  "]);
            }
        }
        text.truncate(text.trim_end_matches(' ').len());
        text.push('\n');
    }
    text
}
