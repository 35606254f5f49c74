//! Text for messages: other people's words made safe, names of characters, and counts.

/// `text` on one line, with nothing that a terminal or a log would act on: white space becomes
/// a space, and control and direction-changing characters become U+FFFD.
pub fn printable(text: &str) -> String {
    let shown = |c: char| match c {
        '\t' | '\n' | '\r' | '\u{2028}' | '\u{2029}' => ' ',
        '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}' => char::REPLACEMENT_CHARACTER,
        _ if c.is_control() => char::REPLACEMENT_CHARACTER,
        _ => c,
    };
    text.chars().map(shown).collect()
}

/// A character's name for an error message. It never repeats a character that could be invisible
/// or act on a terminal.
pub(crate) fn name_of(character: char) -> String {
    let code = u32::from(character);
    match character {
        '\t' => "tab".to_owned(),
        '\0' => "NUL byte".to_owned(),
        '\u{1B}' => "escape character".to_owned(),
        '\u{A0}' => "no-break space".to_owned(),
        '\u{200B}' => "zero-width space".to_owned(),
        '\u{FEFF}' => "byte order mark".to_owned(),
        char::REPLACEMENT_CHARACTER => "bytes that are not UTF-8 text".to_owned(),
        'a'..='z' => format!("lower-case `{character}`"),
        '0'..='9' => format!("digit `{character}`"),
        _ if character.is_ascii_graphic() => format!("`{character}`"),
        _ if character.is_alphanumeric() => format!("`{character}` (U+{code:04X})"),
        _ if character.is_whitespace() => format!("white space U+{code:04X}"),
        _ if character.is_control() => format!("control character U+{code:04X}"),
        _ => format!("U+{code:04X}"),
    }
}

/// A number with its noun: `1 box`, `2 boxes`.
pub fn count(number: usize, one: &str, many: &str) -> String {
    format!("{number} {}", if number == 1 { one } else { many })
}
