//! Everything that can happen to a terminal program.

use std::convert::Infallible;
use std::sync::mpsc::SyncSender;

use crate::{Key, Mouse};

/// One thing that happened. `M` is the type of the program's own messages.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Event<M = Infallible> {
    /// A key was pressed. Ctrl-C and Ctrl-Z are keys too.
    Key(Key),
    /// The mouse was used, under [`Capture::All`](crate::Capture::All).
    Mouse(Mouse),
    /// Text was pasted, under [`Capture::All`](crate::Capture::All).
    Paste(String),
    /// The screen must be drawn again: it changed size, or the program was resumed.
    Resize,
    /// The period given to [`Session::tick_every`](crate::Session::tick_every) has passed.
    Tick,
    /// A [`Messenger`] sent this.
    Message(M),
    /// The program must end. It has a few seconds to save its work and call [`Signal::exit`].
    Signal(Signal),
    /// No more keys will come: the pipe ended, or the terminal hung up.
    InputEnded,
}

impl Event {
    pub(crate) fn widen<M>(self) -> Event<M> {
        match self {
            Self::Key(key) => Event::Key(key),
            Self::Mouse(mouse) => Event::Mouse(mouse),
            Self::Paste(text) => Event::Paste(text),
            Self::Resize => Event::Resize,
            Self::Tick => Event::Tick,
            Self::Signal(signal) => Event::Signal(signal),
            Self::InputEnded => Event::InputEnded,
        }
    }
}

/// A signal that asks the program to end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Signal(pub(crate) i32);

impl Signal {
    /// Restores the terminal and dies of the signal, so that the parent sees the true cause.
    pub fn exit(self) -> ! {
        crate::modes::release();
        let _ = signal_hook::low_level::emulate_default_handler(self.0);
        std::process::exit(128 + self.0)
    }
}

/// Lets background threads add to a session's events.
#[derive(Debug)]
pub struct Messenger<M>(pub(crate) SyncSender<Event<M>>);

impl<M> Messenger<M> {
    /// Queues an [`Event::Message`], waiting while the queue is full. False once the session is
    /// over.
    pub fn send(&self, message: M) -> bool {
        self.0.send(Event::Message(message)).is_ok()
    }
}

impl<M> Clone for Messenger<M> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}
