//! Fixtures for tests that run the real programs. They panic where a test should fail.

mod pty;
mod server;

pub use pty::Pty;
pub use rustix::process::Signal;
pub use server::Server;

/// Generous, since tests share their machine.
const DEADLINE: std::time::Duration = std::time::Duration::from_secs(60);
