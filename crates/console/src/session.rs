//! Opening the terminal, drawing on it, and waiting for its events.

use std::convert::Infallible;
use std::io::{self, IsTerminal, Write};
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::time::{Duration, Instant};

use crossterm::clipboard::CopyToClipboard;
use crossterm::terminal::{Clear, ClearType};
use crossterm::{execute, queue};
use ratatui::backend::CrosstermBackend;
use ratatui::layout::{Rect, Size};
use ratatui::{Frame, Terminal, TerminalOptions, Viewport};
use rustix::process;

use crate::modes::{self, Output};
use crate::{Event, Messenger, colour, colour_allowed, sources};

/// Bounds memory when a pipe gives keys faster than they are used.
const QUEUE_LENGTH: usize = 1024;

/// The input that a session takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Capture {
    /// Keys alone. Pasted text comes as keys, and the user can still select text with the mouse.
    Keys,
    /// Also the mouse, and pasted text as one event.
    All,
}

/// The terminal in raw mode on its alternate screen, and the events that arrive. The terminal is
/// restored on drop, on a panic, on a fatal signal and while the program is suspended.
///
/// When stdin is not a terminal, keys are read from it and no terminal is touched.
/// One session can be open at a time.
#[derive(Debug)]
pub struct Session<M = Infallible> {
    events: Receiver<Event<M>>,
    sender: SyncSender<Event<M>>,
    interactive: bool,
    /// `None` when what the screen shows is unknown.
    canvas: Option<Terminal<CrosstermBackend<Output>>>,
    tick_period: Option<Duration>,
    last_tick: Instant,
}

impl<M: Send + 'static> Session<M> {
    /// Takes over the terminal, if there is one.
    pub fn open(capture: Capture) -> io::Result<Self> {
        let interactive = io::stdin().is_terminal();
        let (sender, events) = mpsc::sync_channel(QUEUE_LENGTH);
        let forward = sender.clone();
        let sink = move |event: Event| drop(forward.send(event.widen()));
        sources::connect(Arc::new(sink), interactive)?;
        let session = Self {
            events,
            sender,
            interactive,
            canvas: None,
            tick_period: None,
            last_tick: Instant::now(),
        };
        if interactive {
            modes::claim(capture)?;
        }
        Ok(session)
    }

    /// The size of the screen now, or `None` when keys come from a pipe.
    pub fn size(&self) -> Option<Size> {
        self.interactive.then(modes::size)
    }

    /// A handle for background threads.
    pub fn messenger(&self) -> Messenger<M> {
        Messenger(self.sender.clone())
    }

    /// Starts [`Event::Tick`]s, or with `None` stops them.
    pub fn tick_every(&mut self, period: Option<Duration>) {
        self.tick_period = period;
        self.last_tick = Instant::now();
    }

    /// Waits for the next event.
    pub fn next_event(&mut self) -> Event<M> {
        let wait = self.tick_period.map_or(Duration::MAX, |period| {
            period.saturating_sub(self.last_tick.elapsed())
        });
        // A due tick goes first, so that a held key cannot stop a clock.
        if !wait.is_zero()
            && let Ok(event) = self.events.recv_timeout(wait)
        {
            if matches!(event, Event::Resize) {
                self.repaint();
            }
            return event;
        }
        self.last_tick = Instant::now();
        Event::Tick
    }

    /// Shows a frame, without its colours under `NO_COLOR`.
    pub fn draw(&mut self, render: impl FnOnce(&mut Frame)) -> io::Result<()> {
        let Some(area) = self.size().map(Rect::from) else {
            return Ok(());
        };
        self.canvas
            .take_if(|canvas| canvas.get_frame().area() != area);
        let canvas = match &mut self.canvas {
            Some(canvas) => canvas,
            unknown => unknown.insert(blank_canvas(area)?),
        };
        canvas.draw(|frame| {
            render(frame);
            if !colour_allowed() {
                colour::strip(frame.buffer_mut());
            }
        })?;
        Ok(())
    }

    /// Makes the next frame overwrite whatever is on the screen.
    pub fn repaint(&mut self) {
        self.canvas = None;
    }

    /// Rings the terminal's bell.
    pub fn ring(&self) {
        let mut output = Output::default();
        let _ = output.write_all(b"\x07").and_then(|()| output.flush());
    }

    /// Puts text on the system's clipboard, if the terminal knows OSC 52.
    pub fn copy(&self, text: &str) {
        let mut output = Output::default();
        let _ = execute!(output, CopyToClipboard::to_clipboard_from(text));
    }

    /// Suspends the job, as Ctrl-Z does in a shell. An [`Event::Resize`] follows its return.
    pub fn suspend(&self) {
        // In the session leader's own group there is no shell to bring the job back.
        let has_shell = process::getsid(None).is_ok_and(|leader| leader != process::getpgrp());
        if self.interactive && has_shell {
            // First, because the shell takes the terminal as soon as a wrapper script stops.
            modes::pause();
            if process::kill_current_process_group(process::Signal::TSTP).is_err() {
                modes::resume();
            }
        }
    }
}

impl<M> Drop for Session<M> {
    fn drop(&mut self) {
        modes::release();
        sources::disconnect();
    }
}

/// The viewport is fixed because ratatui's own sizing believes a terminal that reports 0×0.
fn blank_canvas(area: Rect) -> io::Result<Terminal<CrosstermBackend<Output>>> {
    let mut output = Output::default();
    queue!(output, Clear(ClearType::All))?;
    let viewport = Viewport::Fixed(area);
    Terminal::with_options(CrosstermBackend::new(output), TerminalOptions { viewport })
}
