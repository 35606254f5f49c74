//! Guesses what a file that is not XOP really is, so that the error can name the remedy.

const COMMANDS: &str = "play it with `my_sokoban --collection FILE`, \
                        or convert it with `sokoban convert FILE --to xop`";

/// A sentence that names the format of `text` and the commands that take it.
pub(crate) fn hint(text: &str) -> Option<String> {
    let lines = || text.split(['\r', '\n']).map(str::trim);
    if text.trim_start().starts_with('<') && text.contains("<SokobanLevels") {
        return Some(format!("This looks like an SLC collection: {COMMANDS}"));
    }
    let rows = || lines().filter(|line| is_community_row(line));
    let has = |symbols: &[char]| rows().any(|row| row.contains(symbols));
    if has(&['$', '@', '*', '+']) || (has(&['b', 'B']) && has(&['.'])) {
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
    line.starts_with(';')
        || (!line.starts_with('#') && !line.ends_with('#') && line.contains(is_prose))
}
