//! Ways of printing that several commands share.

use serde::Serialize;
use sokoban_program::{count, print_line};

/// Prints one line of JSON.
pub(crate) fn print_json(value: &impl Serialize) -> anyhow::Result<()> {
    let mut line = String::new();
    // JSON may hold these raw, but a terminal would act on them.
    for c in serde_json::to_string(value)?.chars() {
        match c {
            // Only between the tokens of a reply that is passed on can these stand unescaped.
            '\n' | '\r' | '\t' => {}
            '\u{7F}'..='\u{9F}' | '\u{2028}'..='\u{202E}' | '\u{2066}'..='\u{2069}' => {
                line.push_str(&format!("\\u{:04x}", u32::from(c)));
            }
            _ => line.push(c),
        }
    }
    Ok(print_line(line)?)
}

/// `2 pushes (the fewest possible), 5 moves`.
pub(crate) fn length(pushes: usize, moves: usize, optimal: bool) -> String {
    format!(
        "{}{}, {}",
        count(pushes, "push", "pushes"),
        if optimal {
            " (the fewest possible)"
        } else {
            ""
        },
        count(moves, "move", "moves"),
    )
}
