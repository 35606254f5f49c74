//! The terminal's modes. They belong to the process, so that a signal or a panic can restore them.

use std::fs::File;
use std::io::{self, IsTerminal, Write};
use std::os::fd::AsFd;
use std::sync::{Mutex, MutexGuard, Once, PoisonError};
use std::thread::{self, ThreadId};

use crossterm::cursor::{Hide, Show};
use crossterm::event::{
    DisableBracketedPaste, DisableMouseCapture, EnableBracketedPaste, EnableMouseCapture,
};
use crossterm::queue;
use crossterm::style::{Attribute, SetAttribute};
use crossterm::terminal::{EnterAlternateScreen, LeaveAlternateScreen};
use ratatui::layout::Size;
use rustix::termios::{OptionalActions, Termios, tcgetattr, tcgetwinsize, tcsetattr};

use crate::Capture;

/// Assumed when the terminal reports no size, as serial lines and some containers do.
const USUAL_SIZE: Size = Size::new(80, 24);
/// Bounds the memory of a frame, whatever size the terminal claims.
const LARGEST_SIDE: u16 = 1024;

static CLAIM: Mutex<Option<Claim>> = Mutex::new(None);

struct Claim {
    screen: File,
    original: Termios,
    capture: Capture,
    owner: ThreadId,
    /// False while the program is suspended.
    entered: bool,
    /// Panics of other threads, held back until they can be read.
    panics: Vec<String>,
}

impl Claim {
    fn enter(&mut self) -> io::Result<()> {
        let mut raw = self.original.clone();
        raw.make_raw();
        tcsetattr(io::stdin(), OptionalActions::Now, &raw)?;
        self.entered = true;
        queue!(self.screen, EnterAlternateScreen, Hide)?;
        if self.capture == Capture::All {
            queue!(self.screen, EnableMouseCapture, EnableBracketedPaste)?;
        }
        Ok(())
    }

    /// Errors are dropped: they mean that no terminal is left to restore.
    fn leave(&mut self) {
        if !std::mem::take(&mut self.entered) {
            return;
        }
        if self.capture == Capture::All {
            let _ = queue!(self.screen, DisableMouseCapture, DisableBracketedPaste);
        }
        let plain = SetAttribute(Attribute::Reset);
        let _ = queue!(self.screen, plain, LeaveAlternateScreen, Show);
        let _ = tcsetattr(io::stdin(), OptionalActions::Now, &self.original);
    }
}

fn current() -> MutexGuard<'static, Option<Claim>> {
    CLAIM.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Takes over the terminal on stdin until [`release`].
pub(crate) fn claim(capture: Capture) -> io::Result<()> {
    static PANIC_HOOK: Once = Once::new();
    PANIC_HOOK.call_once(install_panic_hook);

    let screen = if io::stdout().is_terminal() {
        File::from(io::stdout().as_fd().try_clone_to_owned()?)
    } else {
        File::options().write(true).open("/dev/tty")?
    };
    let claim = Claim {
        screen,
        original: tcgetattr(io::stdin())?,
        capture,
        owner: thread::current().id(),
        entered: false,
        panics: Vec::new(),
    };
    current().insert(claim).enter()
}

/// Leaves the terminal as it was found. Safe to call at any time, and twice.
pub(crate) fn release() {
    let mut slot = current();
    if let Some(mut claim) = slot.take() {
        claim.leave();
        for panic in claim.panics {
            let _ = writeln!(io::stderr(), "{panic}");
        }
    }
}

/// Lends the terminal back to the shell until [`resume`].
pub(crate) fn pause() {
    if let Some(claim) = current().as_mut() {
        claim.leave();
    }
}

pub(crate) fn resume() {
    if let Some(claim) = current().as_mut() {
        // A terminal that went away meanwhile is reported by the key reader.
        let _ = claim.enter();
    }
}

pub(crate) fn size() -> Size {
    let reported = current().as_ref().map(|claim| tcgetwinsize(&claim.screen));
    match reported {
        Some(Ok(size)) if size.ws_col > 0 || size.ws_row > 0 => {
            Size::new(size.ws_col.min(LARGEST_SIDE), size.ws_row.min(LARGEST_SIDE))
        }
        _ => USUAL_SIZE,
    }
}

fn install_panic_hook() {
    let report = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        if let Some(claim) = current().as_mut()
            && claim.owner != thread::current().id()
        {
            claim.panics.push(format!("a background task {panic}"));
            return;
        }
        release();
        report(panic);
    }));
}

/// Writes whole frames, and only while the terminal is ours. It never fails: a hang-up reaches the
/// program as an event, and ratatui would panic while reporting the error.
#[derive(Debug, Default)]
pub(crate) struct Output(Vec<u8>);

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        if let Some(claim) = current().as_mut().filter(|claim| claim.entered) {
            let _ = claim.screen.write_all(&self.0);
        }
        self.0.clear();
        Ok(())
    }
}
