//! Printing that, unlike `println!`, never panics.

use std::fmt::Display;
use std::io::{self, Write};

/// Why stdout took no more.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum OutputError {
    /// The reader has gone. [`report`](crate::report) ends the program quietly on it.
    #[error("standard output was closed")]
    Closed,
    /// Anything else, such as a full disk.
    #[error("cannot write to standard output")]
    Failed(#[source] io::Error),
}

impl From<io::Error> for OutputError {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::BrokenPipe => Self::Closed,
            _ => Self::Failed(error),
        }
    }
}

/// Writes to stdout and flushes.
pub fn print(bytes: impl AsRef<[u8]>) -> Result<(), OutputError> {
    let mut stdout = io::stdout().lock();
    stdout.write_all(bytes.as_ref())?;
    Ok(stdout.flush()?)
}

/// Writes a line to stdout and flushes.
pub fn print_line(line: impl Display) -> Result<(), OutputError> {
    print(format!("{line}\n"))
}

/// Writes a line to stderr. If that fails, there is nowhere left to say so.
pub fn note(line: impl Display) {
    let _ = io::stderr().write_all(format!("{line}\n").as_bytes());
}
