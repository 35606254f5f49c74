//! The threads that turn input and signals into events. Neither a blocked read nor a signal handler
//! can be taken back, so they last as long as the process and serve whichever session is open.

use std::io::{self, Read};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::Duration;

use crossterm::event as input;
use signal_hook::consts::{SIGCONT, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP, SIGWINCH};
use signal_hook::iterator::Signals;
use signal_hook::low_level::emulate_default_handler;

use crate::{Event, Key, Mouse, Signal, modes, piped};

/// How long a program may take to end by itself after a signal.
const GRACE: Duration = Duration::from_secs(5);
/// How soon the key reader notices a hang-up, or that the session has closed.
const POLL: Duration = Duration::from_millis(250);

type Sink = Arc<dyn Fn(Event) + Send + Sync>;

struct Route {
    sink: Option<Sink>,
    reading: bool,
    watching_signals: bool,
}

static ROUTE: Mutex<Route> = Mutex::new(Route {
    sink: None,
    reading: false,
    watching_signals: false,
});
static CONNECTED: Condvar = Condvar::new();

fn route() -> MutexGuard<'static, Route> {
    ROUTE.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Sends events to `sink` until [`disconnect`].
pub(crate) fn connect(sink: Sink, interactive: bool) -> io::Result<()> {
    let mut route = route();
    if route.sink.is_some() {
        return Err(io::Error::other("the terminal is already in use"));
    }
    if interactive && !route.watching_signals {
        let signals = Signals::new([SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP, SIGCONT, SIGWINCH])?;
        thread::Builder::new().spawn(|| watch(signals))?;
        route.watching_signals = true;
    }
    if !route.reading {
        thread::Builder::new().spawn(move || read(interactive))?;
        route.reading = true;
    }
    route.sink = Some(sink);
    CONNECTED.notify_all();
    Ok(())
}

pub(crate) fn disconnect() {
    route().sink = None;
}

fn next_sink() -> Sink {
    let mut route = route();
    loop {
        if let Some(sink) = &route.sink {
            return sink.clone();
        }
        route = CONNECTED
            .wait(route)
            .unwrap_or_else(PoisonError::into_inner);
    }
}

fn read(interactive: bool) {
    if interactive {
        // Any error means that the terminal has gone.
        while read_terminal().is_ok() {}
    } else {
        let bytes = io::stdin().lock().bytes().map_while(Result::ok);
        piped::keys(bytes).for_each(|key| next_sink()(Event::Key(key)));
    }
    // A later session starts a new reader, which finds the end again.
    route().reading = false;
    next_sink()(Event::InputEnded);
}

fn read_terminal() -> io::Result<()> {
    // Between sessions, input belongs to someone else.
    next_sink();
    if !input::poll(POLL)? {
        // crossterm takes a hang-up for silence.
        rustix::termios::tcgetattr(io::stdin())?;
        return Ok(());
    }
    let event = match input::read()? {
        input::Event::Key(key) if let Some(key) = Key::from_crossterm(key) => Event::Key(key),
        input::Event::Mouse(mouse) => Event::Mouse(Mouse::from_crossterm(mouse)),
        input::Event::Paste(text) => Event::Paste(text),
        // Resizes come from `watch`, which half an escape sequence cannot block.
        _ => return Ok(()),
    };
    next_sink()(event);
    Ok(())
}

fn watch(mut signals: Signals) {
    for signal in signals.forever() {
        let sink = route().sink.clone();
        match (signal, sink) {
            (SIGTSTP, _) => {
                modes::pause();
                let _ = emulate_default_handler(SIGTSTP);
            }
            (SIGCONT, Some(sink)) => {
                modes::resume();
                sink(Event::Resize);
            }
            (SIGWINCH, Some(sink)) => sink(Event::Resize),
            (SIGCONT | SIGWINCH, None) => {}
            (_, sink) => {
                if let Some(sink) = sink {
                    // The queue of a stuck program may be full, so another thread waits on it.
                    let tell = move || sink(Event::Signal(Signal(signal)));
                    let _ = thread::Builder::new().spawn(tell);
                    thread::sleep(GRACE);
                }
                Signal(signal).exit();
            }
        }
    }
}
