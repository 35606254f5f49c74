//! The loop between the terminal and the screens.

use std::io::{self, IsTerminal};
use std::time::{Duration, Instant};

use anyhow::{Context as _, ensure};
use ratatui::buffer::Buffer;
use sokoban_console::{Capture, Event, Key, Session};
use sokoban_engine::{Draft, printable};
use sokoban_program::note;

use super::{App, Context, Go, Input, Screen};
use crate::background::{self, Ready};
use crate::library::Puzzle;

const CALM_TICK: Duration = Duration::from_millis(100);
const ANIMATION_TICK: Duration = Duration::from_millis(25);
/// Ticks never stop while the game runs, so a longer wait was a suspension.
const LONGEST_TICK: Duration = Duration::from_secs(1);

/// Shows `stack`, last screen on top, until all of it has closed.
pub(crate) fn run(cx: Context, stack: Vec<Box<dyn Screen>>) -> anyhow::Result<Context> {
    ensure!(
        io::stdin().is_terminal(),
        "this needs a terminal, and standard input is not one. Scripts can use `my_sokoban MAP`"
    );
    let mut app = App::new(cx, stack);
    let mut shown = Ok(());
    while !app.is_over() {
        shown = show(&mut app);
        // The editor may end the process, on a signal.
        app.cx.flush_progress();
        if shown.is_err() {
            app.quit();
        } else if let Some(puzzle) = app.edit_request.take() {
            if let Err(error) = edit(puzzle, &app.cx) {
                app.cx.report(error.context("The editor cannot run"));
            }
            app.go(Go::Send(Input::Resumed));
        }
    }
    app.cx.flush_progress();
    app.cx.wait_for_exit_guards();
    for problem in app.cx.take_problems() {
        note(printable(&format!("my_sokoban: {problem:#}")));
    }
    shown.context("cannot use the terminal")?;
    Ok(app.cx)
}

fn edit(puzzle: Option<Box<Puzzle>>, cx: &Context) -> anyhow::Result<()> {
    let Some(puzzle) = puzzle else {
        return sokoban_editor::edit(Draft::default(), "", &cx.client()?);
    };
    let (draft, designer) = (puzzle.level.draft().clone(), puzzle.credit.designer);
    sokoban_editor::edit_with_designer(draft, &puzzle.title, designer.as_deref(), &cx.client()?)
}

/// Holds the terminal until the game ends or the editor needs it.
fn show(app: &mut App) -> io::Result<()> {
    let mut session = Session::open(Capture::All)?;
    background::announce_to(session.messenger());
    // For work that ended while no session was open.
    app.handle(Input::Ready);
    let (mut on_screen, mut period) = (None, None);
    let mut last_tick = Instant::now();
    while !app.is_over() && app.edit_request.is_none() {
        let mut frame = Buffer::empty(session.size().unwrap_or_default().into());
        app.drawn(app.draw(&mut frame));
        if on_screen.as_ref() != Some(&frame) {
            session.draw(|target| {
                // After a resize in between, the event for it brings a new frame.
                if target.area() == frame.area {
                    target.buffer_mut().clone_from(&frame);
                }
            })?;
            on_screen = Some(frame);
        }
        if app.cx.take_bell() {
            session.ring();
        }
        let wanted = match app.is_animating() {
            true => ANIMATION_TICK,
            false => CALM_TICK,
        };
        if period.replace(wanted) != Some(wanted) {
            session.tick_every(period);
        }

        match session.next_event() {
            Event::Key(key) if key == Key::control('z') => {
                // A game stopped in mid-write would keep the file locked for all others.
                app.cx.flush_progress();
                session.suspend();
            }
            Event::Key(key) if key == Key::control('l') => {
                session.repaint();
                on_screen = None;
            }
            Event::Key(mut key) => {
                // Shift changes the meaning of no key here.
                key.shift = false;
                app.handle(Input::Key(key));
            }
            Event::Mouse(mouse) => app.handle_mouse(mouse),
            Event::Paste(text) => app.handle(Input::Paste(text)),
            Event::Message(Ready) => app.handle(Input::Ready),
            Event::Resize => on_screen = None,
            Event::Tick => {
                let waited = std::mem::replace(&mut last_tick, Instant::now()).elapsed();
                app.handle(Input::Tick(waited.min(LONGEST_TICK)));
            }
            Event::InputEnded => app.quit(),
            Event::Signal(signal) => {
                app.quit();
                signal.exit();
            }
            _ => {}
        }
    }
    Ok(())
}
