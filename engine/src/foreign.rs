//! Guesses what a file that is not XOP really is, so that the error can name the remedy.

const COMMANDS: &str = "play it with `my_sokoban --collection FILE`, \
                        or convert it with `sokoban convert FILE --to xop`";

/// A sentence that names the format of `text` and the commands that take it.
pub(crate) fn hint(text: &str) -> Option<String> {
    let lines = || text.split(['\r', '\n']).map(str::trim);
    if text.trim_start().starts_with('<') && text.contains("<SokobanLevels") {
        return Some(format!("This looks like an SLC collection: {COMMANDS}"));
    }
    if is_unmarked_utf16(text) {
        return Some("This looks like UTF-16 with no byte order mark: save it as UTF-8".to_owned());
    }
    if is_lurd(text) {
        return Some(
            "This looks like a solution, not a map: replay it with `sokoban verify MAP FILE`"
                .to_owned(),
        );
    }
    let rows = || lines().filter(|line| is_community_row(line));
    let has = |symbols: &[char]| rows().any(|row| row.contains(symbols));
    let has_pieces = has(&['$', '@', '*', '+']) || (has(&['b', 'B']) && has(&['.']));
    if has_pieces && !lines().any(is_xop_row_with_pieces) {
        let sok = has(&['|', 'b', 'B'])
            || rows().any(|row| row.contains(|c: char| c.is_ascii_digit()))
            || lines().any(is_sok_note);
        let format = if sok { "SOK" } else { "XSB" };
        return Some(format!("This looks like {format}, not XOP: {COMMANDS}"));
    }
    let has_board = lines().any(|line| line.starts_with('#'));
    (has_board && lines().any(is_title)).then(|| {
        "The file seems to have a title line: remove it, \
         or convert the file with `sokoban convert FILE --to xop`"
            .to_owned()
    })
}

/// A sentence for XOP text in which blank lines part boards that each have one player.
pub(crate) fn several_maps_hint(text: &str) -> Option<String> {
    let text = crate::normalize_xop(text);
    let lines: Vec<_> = text.lines().map(str::trim).collect();
    let blocks = lines.split(|line| line.is_empty());
    let players = blocks.map(|block| block.iter().map(|row| row.matches('P').count()).sum());
    let players: Vec<usize> = players.filter(|&players| players > 0).collect();
    (players.len() > 1 && players.iter().all(|&players| players == 1)).then(|| {
        "The file seems to hold several maps: play them with `my_sokoban --collection FILE`, \
         or take one out with `sokoban convert FILE --to xop --level N`"
            .to_owned()
    })
}

fn is_unmarked_utf16(text: &str) -> bool {
    text.contains("#\0") && text.matches('\0').count() * 3 > text.len()
}

fn is_lurd(text: &str) -> bool {
    let is_move = |c: char| "lurdLURD".contains(c);
    let is_filler = |c: char| c.is_whitespace() || "()0123456789".contains(c);
    text.contains(is_move) && text.chars().all(|c| is_move(c) || is_filler(c))
}

fn is_xop_row_with_pieces(line: &str) -> bool {
    line.contains('#') && line.contains(['X', 'O']) && line.chars().all(|c| "# XOP".contains(c))
}

fn is_community_row(line: &str) -> bool {
    line.contains('#')
        && line
            .chars()
            .all(|c| "# -_$.@*+bBpP|()0123456789".contains(c))
}

fn is_sok_note(line: &str) -> bool {
    let key = line.split_once(':').map(|(key, _)| key.trim());
    key.is_some_and(|key| ["", "title", "author"].contains(&&*key.to_ascii_lowercase()))
}

fn is_title(line: &str) -> bool {
    let is_prose = |c: char| c.is_alphanumeric() && !"XOPxop".contains(c);
    // A title may be written as a `#` comment, but a row with a slip in it has a second wall.
    let words = line.trim_start_matches('#');
    let is_row = line.ends_with('#') || (line.starts_with('#') && words.contains('#'));
    line.starts_with(';') || (!is_row && words.contains(is_prose))
}
