//! Fixtures for tests that run the real programs. They panic where a test should fail.

mod server;

pub use server::Server;
