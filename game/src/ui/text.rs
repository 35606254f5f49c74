//! Small pieces of wording and layout.

use ratatui::text::Span;
use sokoban_engine::printable;

/// `text` in printable lines of at most `width` columns, broken at spaces where it can be.
pub(crate) fn wrap(text: &str, width: u16) -> Vec<String> {
    let fits = |text: &str| Span::raw(text.trim_end()).width() <= width.into();
    let mut lines = Vec::new();
    for paragraph in text.split('\n').map(printable) {
        let mut line = String::new();
        for character in paragraph.chars() {
            let end = line.len();
            line.push(character);
            if end > 0 && !fits(&line) {
                let space = line.rfind(' ').filter(|&at| !line[..at].trim().is_empty());
                let rest = line.split_off(space.map_or(end, |at| at + 1));
                lines.push(std::mem::replace(&mut line, rest).trim_end().to_owned());
            }
        }
        lines.push(line);
    }
    lines
}

/// `★★★☆☆`.
pub(crate) fn stars(filled: usize) -> String {
    (0..5).map(|n| if n < filled { '★' } else { '☆' }).collect()
}

/// The index `by` places on from `index` among `count`, around the ends.
pub(crate) fn cycle(index: usize, by: isize, count: usize) -> usize {
    (index as isize + by).rem_euclid(count.max(1) as isize) as usize
}

/// The plain theme's stand-in for a character that the game decorates with.
pub(super) fn to_ascii(symbol: &str) -> Option<char> {
    Some(match symbol {
        "─" | "·" | "☆" => '-',
        "│" => '|',
        "╭" | "╮" | "╰" | "╯" | "✓" => '+',
        "━" => '=',
        "┃" | "●" => '#',
        "★" => '*',
        "…" => '~',
        "←" | "‹" => '<',
        "→" | "›" => '>',
        "↑" => '^',
        "↓" => 'v',
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn wrapping_prefers_spaces_and_counts_columns() {
        assert_eq!(wrap("one two three", 7), ["one two", "three"]);
        assert_eq!(wrap("abcdefg\n\x1bx", 3), ["abc", "def", "g", "\u{FFFD}x"]);
        assert_eq!(wrap("倉庫番", 4), ["倉庫", "番"]);
        assert_eq!(wrap("ab", 0), ["a", "b"]);
    }
}
