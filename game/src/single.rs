//! Playing one map to its end.

use std::io;
use std::time::{Duration, Instant};

use sokoban_terminal::{Event, KeyCode, KeyModifiers, Options, Session, colour_allowed};

use crate::{Action, Play, PlayScreen};

/// Often enough for the clock's seconds to look even.
const TICK: Duration = Duration::from_millis(100);

/// Takes keys until `play` has an outcome, and gives the terminal back.
pub(crate) fn run(play: &mut Play, title: &str) -> io::Result<()> {
    if play.outcome().is_some() {
        return Ok(());
    }
    let colour = colour_allowed();
    let mut session: Session = Session::open(Options::default())?;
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
            Event::Key(key) => match (key.modifiers, key.code) {
                (KeyModifiers::CONTROL, KeyCode::Char('z')) => session.suspend(),
                (KeyModifiers::CONTROL, KeyCode::Char('l')) => session.repaint(),
                _ => match Action::from_key(key) {
                    Some(action) if !hidden || action == Action::Quit => play.apply(action),
                    _ => {}
                },
            },
            Event::InputEnded => play.apply(Action::Quit),
            Event::Signal(signal) => signal.exit(),
            Event::Resize | Event::Tick | Event::Mouse(_) | Event::Paste(_) => {}
        }
    }
}
