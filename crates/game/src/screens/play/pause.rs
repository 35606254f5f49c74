//! The pause menu, and how a dialog over a level acts on it.

use crate::app::{Context, Go, Input};
use crate::library::Puzzle;
use crate::screens::actions;
use crate::screens::online::Revision;
use crate::screens::settings::{self, SettingsPage};
use crate::settings::Command;
use crate::ui::Menu;

/// Closes the dialog and gives the level a command.
pub(crate) fn close_and_run(command: Command) -> Go {
    Go::back_then(Go::Send(Input::Command(command)))
}

/// Closes the dialog and the level.
pub(crate) fn leave_level() -> Go {
    Go::back_then(Go::Back)
}

pub(super) fn menu(puzzle: &Puzzle, revision: &Revision, cx: &Context) -> Menu {
    let menu = Menu::new("Paused").item("Resume", |_| Ok(Go::Back));
    let menu = revision
        .offered_in(menu)
        .item("Restart", |_| Ok(close_and_run(Command::Restart)))
        .item("Next level", |_| Ok(close_and_run(Command::Next)))
        .item("Previous level", |_| Ok(close_and_run(Command::Previous)));
    actions::with_replays_and_editor(menu, puzzle)
        .item("Keys", |cx| Ok(Go::push(settings::keys(cx))))
        .item("Settings", |_| {
            Ok(Go::push(SettingsPage::without_players()))
        })
        .item("Leave the level", |_| Ok(leave_level()))
        .closed_by(cx.keys.keys(Command::Pause))
}
