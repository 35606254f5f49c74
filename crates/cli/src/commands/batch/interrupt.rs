//! Turns Ctrl-C into a cancel, so that a run can print and save its best before it ends.

use std::io;
use std::sync::{Arc, OnceLock};
use std::thread;

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::iterator::Signals;
use signal_hook::low_level::emulate_default_handler;
use sokoban_solver::Cancel;

pub(super) struct Interrupt {
    cancel: Cancel,
    caught: Arc<OnceLock<i32>>,
}

impl Interrupt {
    /// The first signal cancels. A second ends the program at once.
    pub(super) fn watch() -> io::Result<Self> {
        let mut signals = Signals::new([SIGINT, SIGTERM])?;
        let (cancel, caught) = (Cancel::default(), Arc::new(OnceLock::new()));
        let interrupt = Self {
            cancel: cancel.clone(),
            caught: caught.clone(),
        };
        thread::Builder::new().spawn(move || {
            for signal in &mut signals {
                if caught.set(signal).is_err() {
                    let _ = emulate_default_handler(signal);
                }
                cancel.cancel();
            }
        })?;
        Ok(interrupt)
    }

    pub(super) fn signal(&self) -> &Cancel {
        &self.cancel
    }

    /// Ends the program by the signal that was caught, if any, so that a shell's loop stops too.
    pub(super) fn pass_on(&self) -> io::Result<()> {
        let caught = self.caught.get();
        caught.map_or(Ok(()), |&signal| emulate_default_handler(signal))
    }
}
