//! Small pieces of text.

use std::fmt::Display;

use sokoban_engine::{Lurd, printable};
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

/// `1 box`, `2 boxes`.
pub(crate) fn count(number: usize, one: &str, many: &str) -> String {
    format!("{number} {}", if number == 1 { one } else { many })
}

/// `2 pushes, 5 moves`.
pub(crate) fn length(solution: &Lurd) -> String {
    let pushes = count(solution.pushes(), "push", "pushes");
    format!("{pushes}, {}", count(solution.moves(), "move", "moves"))
}

/// An error and its causes as a sentence.
pub(crate) fn sentence(error: impl Display) -> String {
    let text = format!("{error:#}");
    let mut rest = text.trim_end_matches('.').chars();
    let first = rest.next().into_iter().flat_map(char::to_uppercase);
    first.chain(rest).chain(['.']).collect()
}

/// Any text as printable lines of at most `width` columns, broken between words where it can be.
pub(crate) fn wrap(text: &str, width: usize) -> Vec<String> {
    let mut lines = Vec::new();
    for paragraph in text.lines().map(printable) {
        let (mut line, mut used) = (String::new(), 0);
        for word in paragraph.split_inclusive(' ') {
            let mut needed = word.trim_end().width();
            for character in word.chars() {
                let columns = character.width().unwrap_or(0);
                if used > 0 && character != ' ' && used + needed.max(columns) > width {
                    lines.push(std::mem::take(&mut line));
                    used = 0;
                }
                line.push(character);
                (used, needed) = (used + columns, 0);
            }
        }
        lines.push(line);
    }
    lines
}

#[cfg(test)]
mod tests {
    use super::wrap;

    #[test]
    fn text_breaks_between_words_and_inside_long_ones() {
        assert_eq!(wrap("ab cd efghijk", 5), ["ab cd ", "efghi", "jk"]);
        assert_eq!(wrap("倉庫番\n\x1b", 5), ["倉庫", "番", "\u{FFFD}"]);
    }
}
