//! Maps whose owner has hidden the solution. The game then keeps its own solver quiet too.

use chrono::{DateTime, Local};

use super::service_of;
use crate::app::Context;
use crate::library::Puzzle;

/// Why this player gets no hint and no solution of the puzzle now, if that is so.
pub(crate) fn withheld(puzzle: &Puzzle, cx: &Context) -> Option<String> {
    let saved = || {
        let (client, id) = service_of(puzzle, cx)?;
        client.saved_copy(id)?.solution_hidden_until
    };
    let until = puzzle.solution_hidden_until.clone().unwrap_or_else(saved)?;
    let until: DateTime<Local> = until.parse().ok()?;
    let (client, id) = service_of(puzzle, cx)?;
    let uploader = puzzle.credit.uploader.as_deref();
    let is_owner = client.has_edit_token(id) || uploader.is_some() && uploader == client.user();
    (!is_owner && until > Local::now()).then(|| {
        let until = until.format("%Y-%m-%d %H:%M");
        format!("Hints and solutions are hidden until {until}.")
    })
}
