//! Fixtures for tests that run the real programs. They panic where a test should fail.

mod pty;
mod server;

pub use pty::Pty;
pub use rustix::process::Signal;
pub use server::Server;
