//! Measures one run of a program.

use std::process::{Command, Stdio};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use rustix::process::{Pid, Signal, kill_process};
use wait4::Wait4;

#[derive(Clone, Copy)]
pub(crate) struct Usage {
    pub(crate) wall: Duration,
    pub(crate) cpu: Duration,
    pub(crate) peak_bytes: u64,
}

/// Runs `command`, and kills it after `limit`.
pub(crate) fn measure(command: &mut Command, limit: Duration) -> Result<Usage> {
    let start = Instant::now();
    let child = command.stdin(Stdio::null()).spawn();
    let child = child.with_context(|| format!("cannot start {:?}", command.get_program()))?;
    let pid = Pid::from_child(&child);
    let (ended, watched) = mpsc::channel::<()>();
    let watchdog = thread::spawn(move || {
        if watched.recv_timeout(limit) == Err(RecvTimeoutError::Timeout) {
            // It fails only if the program has just ended by itself.
            let _ = kill_process(pid, Signal::KILL);
        }
    });
    let used = child.wait4()?.rusage;
    let wall = start.elapsed();
    drop(ended);
    watchdog.join().ok().context("the watchdog panicked")?;
    Ok(Usage {
        wall,
        cpu: used.utime + used.stime,
        peak_bytes: used.maxrss,
    })
}
