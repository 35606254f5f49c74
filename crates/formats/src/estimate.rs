//! The size of a file before it is written. A buffer that doubles would hold up to three times the
//! file while it moves. No board is unfolded here, so the figure is generous rather than exact.

use crate::text::MOVES_PER_LINE;
use crate::{Collection, Entry, Format};

/// The fixed text of the longest header and footer, which are SLC's.
const FRAME: usize = 256;

pub(crate) fn estimate(collection: &Collection, format: Format) -> usize {
    let author = collection.author.as_deref();
    let header = [collection.title.as_deref(), author, Some(&collection.notes)];
    let header = header.into_iter().flatten();
    let header: usize = header.map(|text| escaped(text) + notes(text)).sum();
    let levels = collection.entries.iter();
    FRAME
        + header
        + levels
            .map(|entry| level(entry, author, format))
            .sum::<usize>()
}

fn level(entry: &Entry, shared_author: Option<&str>, format: Format) -> usize {
    let (symbols, rows) = entry.extent();
    // A blank line, and a wall that the first and the last row may gain.
    let board = symbols + 3;
    let own_author = entry.author().filter(|&own| Some(own) != shared_author);
    let line = |key: &str, value: Option<&str>| value.map_or(0, |text| key.len() + text.len() + 1);
    match format {
        Format::Xop => board,
        Format::Xsb => board + line("; Title: ", entry.title()) + line("; Author: ", own_author),
        Format::Sok => {
            let games = entry.games.iter().map(|game| {
                let moves = game.moves.len() + game.moves.len().div_ceil(MOVES_PER_LINE);
                let title = game.title.as_ref().map_or(0, String::len);
                title.max("Snapshot".len()) + 2 + moves + notes(&game.notes)
            });
            let titles = line("", entry.title()) + line("Title: ", entry.title());
            let names = titles + line("Author: ", entry.author());
            board + names + notes(entry.notes()) + games.sum::<usize>()
        }
        Format::Slc => {
            let tags = "    <Level Id='' Width='255' Height='255'>\n    </Level>\n".len();
            let author = own_author.map_or(0, |name| " Copyright=''".len() + escaped(name));
            let names = entry.title().map_or(0, escaped) + author;
            board + rows * "      <L></L>".len() + tags + names
        }
    }
}

/// As a `Comment:` block in which every line needs a `; `.
fn notes(text: &str) -> usize {
    match text.lines().count() {
        0 => 0,
        lines => "Comment:\n\nComment-End:\n".len() + text.len() + 2 * lines,
    }
}

fn escaped(text: &str) -> usize {
    text.len() + text.matches(['<', '>', '&', '"', '\'']).count() * "quot;".len()
}
