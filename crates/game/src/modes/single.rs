//! Playing one map to its end.

use std::io::{self, IsTerminal};
use std::process::ExitCode;
use std::time::{Duration, Instant};

use anyhow::Context;
use sokoban_console::{Capture, Event, Key, Session, clock, colour_allowed};
use sokoban_engine::Level;
use sokoban_play::{Action, Outcome, Play, PlayScreen};

use super::{LOST, QUIT, WON, print_ending};
use crate::wording::effort;

/// Often enough for the clock's seconds to look even.
const TICK: Duration = Duration::from_millis(100);

/// Plays the level and prints the result.
pub(crate) fn run(level: &Level, title: &str) -> anyhow::Result<(Play, ExitCode)> {
    // Asked now, because a terminal that has hung up no longer counts as one.
    let on_screen = io::stdout().is_terminal();
    let mut play = Play::new(level);
    if play.outcome().is_none() {
        Session::open(Capture::Keys)
            .and_then(|mut session| take_keys(&mut session, &mut play, title))
            .context("cannot use the terminal")?;
    }
    let code = print_result(&play, on_screen)?;
    Ok((play, code))
}

/// Takes keys until `play` has an outcome.
pub(super) fn take_keys(session: &mut Session, play: &mut Play, title: &str) -> io::Result<()> {
    let colour = colour_allowed();
    let interactive = session.size().is_some();
    session.tick_every(interactive.then_some(TICK));
    let mut last_event = Instant::now();
    let mut stale = true;
    loop {
        let screen = PlayScreen::new(play, title, colour);
        if stale {
            session.draw(|frame| frame.render_widget(screen, frame.area()))?;
        }
        if play.outcome().is_some() {
            return Ok(());
        }

        let event = session.next_event();
        let hidden = session.size().is_some_and(|size| !screen.fits(size));
        let shown_seconds = play.elapsed().as_secs();
        let waited = std::mem::replace(&mut last_event, Instant::now()).elapsed();
        // Ticks never stop while the game runs, so a long wait was a suspension.
        if interactive && !hidden && waited < 10 * TICK {
            play.pass_time(waited);
        }
        stale = event != Event::Tick || play.elapsed().as_secs() != shown_seconds;

        match event {
            Event::Key(key) if key == Key::control('z') => session.suspend(),
            Event::Key(key) if key == Key::control('l') => session.repaint(),
            Event::Key(key) => match Action::from_key(key) {
                Some(action) if !hidden || action == Action::Quit => play.apply(action),
                _ => {}
            },
            Event::InputEnded => play.apply(Action::Quit),
            Event::Signal(signal) => signal.exit(),
            _ => {}
        }
    }
}

/// Prints the last board and the result, with the time if the clock ran.
pub(super) fn print_result(play: &Play, on_screen: bool) -> anyhow::Result<ExitCode> {
    let game = play.game();
    let mut effort = effort(game.moves(), game.pushes());
    if !play.elapsed().is_zero() {
        effort += &format!(" ({})", clock(play.elapsed()));
    }
    let (line, code) = match play.outcome() {
        Some(Outcome::Won) => (format!("You won in {effort}."), WON),
        Some(Outcome::Lost) => (
            format!("You lost after {effort}: no box can be pushed."),
            LOST,
        ),
        _ => (format!("You quit after {effort}."), QUIT),
    };
    print_ending(game, &line, code, on_screen)
}
