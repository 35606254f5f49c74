//! The event loop: it owns the terminal, and carries out the editor's effects.

use std::io;

use anyhow::Context;
use sokoban_client::Client;
use sokoban_console::{Capture, Event, MouseAction, Session, Signal, colour_allowed};
use sokoban_engine::printable;
use sokoban_program::{note, print_line};

use crate::background::Background;
use crate::editor::{Editor, Effect, Message};
use crate::file::Opened;
use crate::view;

enum Ending {
    Quit,
    InputEnded,
    Signal(Signal),
}

pub(crate) fn run(opened: Opened, client: &Client) -> anyhow::Result<()> {
    let mut session = Session::open(Capture::All).context("cannot use the terminal")?;
    let mut editor = Editor::new(opened);
    editor.published.client = Some(client.clone());
    let mut background = Background::start(session.messenger(), client.clone())?;
    // Piped keys must reach the drawing, so only a terminal is asked about abandoned work.
    background.find_slots(&mut editor, session.size().is_some());
    let ending = take_events(&mut session, &mut editor, &mut background);
    drop(session);

    let has_quit = matches!(ending, Ok(Ending::Quit));
    let abandoned = editor.unsaved_work().filter(|_| !has_quit);
    let (is_kept, uploads) = background.finish(abandoned.as_ref());
    match abandoned {
        None => {}
        Some(_) if is_kept => {
            note("The map is not saved. The next start of the editor will offer it.")
        }
        Some(_) => note("The map is not saved, and no copy of it could be kept."),
    }
    for proof in editor.proofs() {
        let (map, win) = (printable(&proof.map), proof.win.moves);
        note(format!(
            "Your solution of {map}, for `sokoban upload --solution`: {win}"
        ));
    }
    // An edit token is given only once, so receipts stay on the normal screen.
    let is_signalled = matches!(ending, Ok(Ending::Signal(_)));
    for upload in uploads {
        let is_awaited = !upload.is_finished() || editor.is_uploading();
        if upload.is_finished() || !is_signalled {
            match upload.join() {
                Ok(Ok(receipt)) => drop(print_line(receipt)),
                Ok(Err(reason)) if is_awaited => note(reason),
                _ => {}
            }
        }
    }
    match ending.context("cannot use the terminal")? {
        Ending::Signal(signal) => signal.exit(),
        Ending::Quit | Ending::InputEnded => Ok(()),
    }
}

fn take_events(
    session: &mut Session<Message>,
    editor: &mut Editor,
    background: &mut Background,
) -> io::Result<Ending> {
    let colour = colour_allowed();
    let mut tick_period = None;
    loop {
        if let Some(size) = session.size() {
            editor.resize(size);
        }
        // Drawing comes before the effects, whose threads could take the processor from it.
        session.draw(|frame| view::draw(editor, frame, colour))?;
        for effect in editor.take_effects() {
            match effect {
                Effect::Quit => return Ok(Ending::Quit),
                Effect::Redraw => {
                    session.repaint();
                    session.draw(|frame| view::draw(editor, frame, colour))?;
                }
                Effect::Copy(text) => session.copy(&text),
                effect => background.perform(effect)?,
            }
        }
        if tick_period != editor.tick_period() {
            tick_period = editor.tick_period();
            session.tick_every(tick_period);
        }
        loop {
            match session.next_event() {
                Event::Signal(signal) => return Ok(Ending::Signal(signal)),
                Event::InputEnded => return Ok(Ending::InputEnded),
                Event::Mouse(mouse) if mouse.action == MouseAction::Moved => {}
                event => break editor.update(event),
            }
        }
    }
}
