//! The threads that turn input and signals into events. A signal handler cannot be removed, so they
//! last as long as the process and serve whichever session is open.

use std::io;
use std::io::ErrorKind::{Interrupted, WouldBlock};
use std::os::fd::AsRawFd;
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::Duration;

use filedescriptor::{POLLIN, poll, pollfd};
use signal_hook::consts::{SIGCONT, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP, SIGWINCH};
use signal_hook::iterator::Signals;
use signal_hook::low_level::emulate_default_handler;

use crate::input::Input;
use crate::{Event, Signal, modes};

/// How long a program may take to end by itself after a signal.
const GRACE: Duration = Duration::from_secs(5);
/// How soon the key reader notices that the session has closed.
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
    let mut input = Input::new(read_stdin, !interactive);
    while !input.has_ended {
        // Between sessions, the input is left for the shell to read.
        next_sink();
        if let Some(event) = input.read(POLL) {
            next_sink()(event);
        }
    }
    // A later session starts a new reader, which finds the end again.
    route().reading = false;
    next_sink()(Event::InputEnded);
}

/// The bytes that arrive within `wait`. `None` when the pipe has ended or the terminal has gone.
fn read_stdin(wait: Duration) -> Option<Vec<u8>> {
    let mut stdin = [pollfd {
        fd: io::stdin().as_raw_fd(),
        events: POLLIN,
        revents: 0,
    }];
    let mut bytes = [0; 4096];
    let read = match poll(&mut stdin, Some(wait)) {
        Ok(0) => return Some(Vec::new()),
        Ok(_) => rustix::io::read(io::stdin(), &mut bytes).map_err(io::Error::from),
        Err(filedescriptor::Error::Poll(error) | filedescriptor::Error::Io(error)) => Err(error),
        Err(_) => return None,
    };
    match read {
        Ok(length @ 1..) => Some(bytes[..length].to_vec()),
        Err(error) if matches!(error.kind(), Interrupted | WouldBlock) => read_stdin(wait),
        _ => None,
    }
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
