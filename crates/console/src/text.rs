//! Text for the screen.

use std::borrow::Cow;
use std::time::Duration;

use sokoban_engine::printable;
use textwrap::{Options, WordSeparator, WordSplitter, WrapAlgorithm};

/// Any text as printable lines of at most `width` columns, broken at spaces where it can be.
pub fn wrap(text: &str, width: u16) -> Vec<String> {
    // Spelt out, because the defaults follow the features that any other crate turns on. A break
    // at a hyphen or a slash would spoil a flag or a path.
    let options = Options::new(width.into())
        .word_separator(WordSeparator::AsciiSpace)
        .word_splitter(WordSplitter::NoHyphenation)
        .wrap_algorithm(WrapAlgorithm::FirstFit);
    let paragraphs: Vec<_> = text.lines().map(printable).collect();
    let lines = paragraphs.iter().flat_map(|p| textwrap::wrap(p, &options));
    lines.map(Cow::into_owned).collect()
}

/// `0:07`, `1:02:03`.
pub fn clock(time: Duration) -> String {
    let (minutes, seconds) = (time.as_secs() / 60, time.as_secs() % 60);
    match minutes / 60 {
        0 => format!("{minutes}:{seconds:02}"),
        hours => format!("{hours}:{:02}:{seconds:02}", minutes % 60),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn wrapping_prefers_spaces_and_counts_columns() {
        assert_eq!(wrap("one two --x-y", 10), ["one two", "--x-y"]);
        assert_eq!(wrap("abcd\n\n\x1bx", 3), ["abc", "d", "", "\u{FFFD}x"]);
        assert_eq!(wrap("倉庫番", 5), ["倉庫", "番"]);
        assert_eq!(wrap("ab", 0), ["a", "b"]);
        assert_eq!(wrap("", 9), [""; 0]);
    }

    #[test]
    fn the_clock_shows_hours_only_when_there_are_some() {
        let shown = [7, 3599, 3723].map(|seconds| clock(Duration::from_secs(seconds)));
        assert_eq!(shown, ["0:07", "59:59", "1:02:03"]);
    }
}
