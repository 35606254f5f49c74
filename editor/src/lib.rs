//! The terminal map editor. [`main`] is `sokoban-editor`, and [`edit`] is the same editor for
//! another program to call.
//!
//! `set` holds the levels of the open file, and `drawing` the one on the screen. `editor` is the
//! state around them, changed by one event at a time; `view` draws that state; `shell` owns the
//! terminal, and `background` the threads.

mod advice;
mod analysis;
mod background;
mod cli;
mod drawing;
mod editor;
mod file;
mod form;
mod keymap;
mod published;
mod recovery;
mod set;
mod shell;
mod survey;
#[cfg(test)]
mod tests;
mod upload;
mod view;
mod wins;
mod words;
mod worker;

use sokoban_client::Client;
use sokoban_engine::Draft;

pub use cli::main;

/// Runs the editor on a copy of `draft` until the author quits. Uploads go to `client`.
///
/// The editor opens its own terminal session, so the caller must have none open.
pub fn edit(draft: Draft, title: &str, client: &Client) -> anyhow::Result<()> {
    edit_with_designer(draft, title, None, client)
}

/// As [`edit`], for a map that an upload should credit to its `designer`.
pub fn edit_with_designer(
    draft: Draft,
    title: &str,
    designer: Option<&str>,
    client: &Client,
) -> anyhow::Result<()> {
    let mut opened = file::Opened::copy_of(draft, title);
    opened.set.details_mut().designer = designer.unwrap_or_default().to_owned();
    shell::run(opened, client)
}
