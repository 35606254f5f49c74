//! Ways of printing that several commands share.

use serde::Serialize;
use sokoban_client::Map;
use sokoban_engine::count;
use sokoban_formats::{Format, Written};
use sokoban_program::{note, print_line};
use sokoban_solver::Measure;

/// Prints one line of JSON.
pub(crate) fn print_json(value: &impl Serialize) -> anyhow::Result<()> {
    print_json_text(&serde_json::to_string(value)?)
}

/// Prints the service's own JSON as one line.
pub(crate) fn print_reply(json: Option<&str>) -> anyhow::Result<()> {
    print_json_text(json.unwrap_or("null"))
}

pub(crate) fn print_json_text(json: &str) -> anyhow::Result<()> {
    let mut line = String::new();
    // JSON may hold these raw, but a terminal would act on them.
    for c in json.chars() {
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
pub(crate) fn length(pushes: usize, moves: usize, fewest: Option<Measure>) -> String {
    let proof = |measure| match fewest == Some(measure) {
        true => " (the fewest possible)",
        false => "",
    };
    format!(
        "{}{}, {}{}",
        count(pushes, "push", "pushes"),
        proof(Measure::Pushes),
        count(moves, "move", "moves"),
        proof(Measure::Moves),
    )
}

/// Says in one line what the written levels lack.
pub(crate) fn note_left_out(written: &Written, format: Format) {
    if !written.left_out.is_empty() {
        note(format_args!(
            "left out of the {format}: {}",
            written.left_out.join(", ")
        ));
    }
}

/// `Its title, by its designer, uploaded by its owner`.
pub(crate) fn credited(map: &Map) -> String {
    match map.credit() {
        Some(credit) => format!("{}, {credit}", map.title),
        None => map.title.clone(),
    }
}

/// `level 3 (Its title)`, or `level 3` if the title adds nothing.
pub(crate) fn label(number: usize, title: Option<&str>) -> String {
    match title.filter(|title| !title.is_empty() && *title != number.to_string()) {
        Some(title) => format!("level {number} ({title})"),
        None => format!("level {number}"),
    }
}
