//! What can be done with a puzzle besides playing it.

use super::online::withheld;
use super::replay::choices;
use crate::app::{Context, Go};
use crate::library::Puzzle;
use crate::ui::Menu;

pub(super) fn edit(puzzle: &Puzzle, cx: &Context) -> anyhow::Result<Go> {
    if let Some(why) = withheld(puzzle, cx) {
        anyhow::bail!("the editor would show a solution. {why}");
    }
    Ok(Go::Edit(Some(Box::new(puzzle.clone()))))
}

/// Adds the items that every menu about one puzzle has.
pub(super) fn with_replays_and_editor(menu: Menu, puzzle: &Puzzle) -> Menu {
    let (watched, edited) = (puzzle.clone(), puzzle.clone());
    menu.item("Watch a replay", move |cx| {
        Ok(Go::push(choices::menu(&watched, cx)))
    })
    .item("Open in the editor", move |cx| edit(&edited, cx))
}
