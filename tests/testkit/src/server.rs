//! A real `sokoban-server` process on a free port, with a database of its own.

use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::mpsc;
use std::time::{Duration, Instant};
use std::{env, fs, thread};

use rustix::process::{Pid, Signal, kill_process};
use tempfile::TempDir;

use crate::DEADLINE;

/// A running service with no maps and no rate limit. Dropping it kills the process.
#[derive(Debug)]
pub struct Server {
    binary: PathBuf,
    folder: TempDir,
    is_public: bool,
    child: Child,
    url: String,
}

impl Server {
    /// Starts `binary`, usually `env!("CARGO_BIN_EXE_sokoban-server")`, and waits until it listens.
    pub fn start(binary: impl Into<PathBuf>) -> Self {
        Self::start_with(binary, &[])
    }

    /// Starts it with more flags.
    pub fn start_with(binary: impl Into<PathBuf>, flags: &[&str]) -> Self {
        Self::launch(binary.into(), false, flags)
    }

    /// Starts it as the public would meet it: with the starter maps and rate limits.
    pub fn start_public(binary: impl Into<PathBuf>, flags: &[&str]) -> Self {
        Self::launch(binary.into(), true, flags)
    }

    fn launch(binary: PathBuf, is_public: bool, flags: &[&str]) -> Self {
        let folder = TempDir::new().expect("a temporary folder");
        let child = spawn(&binary, &folder, is_public, flags);
        let mut server = Self {
            binary,
            folder,
            is_public,
            child,
            url: String::new(),
        };
        server.wait_until_listening();
        server
    }

    /// `http://127.0.0.1:PORT`, with no final slash.
    pub fn url(&self) -> &str {
        &self.url
    }

    /// The SQLite file.
    pub fn database(&self) -> PathBuf {
        self.folder.path().join("sokoban.db")
    }

    /// The process id.
    pub fn pid(&self) -> u32 {
        self.child.id()
    }

    /// What the latest process has written to stderr.
    pub fn log(&self) -> String {
        fs::read_to_string(self.folder.path().join("log")).unwrap_or_default()
    }

    /// Ends the process as a crash would.
    pub fn kill(&mut self) {
        // Either fails only if the process has already ended.
        let _ = self.child.kill();
        let _ = self.child.wait();
    }

    /// Sends SIGTERM and waits for the exit.
    pub fn terminate(&mut self) -> ExitStatus {
        kill_process(Pid::from_child(&self.child), Signal::TERM).expect("a running server");
        let start = Instant::now();
        loop {
            if let Some(status) = self.child.try_wait().expect("the server's status") {
                return status;
            }
            assert!(start.elapsed() < DEADLINE, "the server ignored SIGTERM");
            thread::sleep(Duration::from_millis(5));
        }
    }

    /// Kills the process if it still runs, and starts another on the same database. The URL
    /// changes.
    pub fn restart(&mut self, flags: &[&str]) {
        self.kill();
        self.child = spawn(&self.binary, &self.folder, self.is_public, flags);
        self.wait_until_listening();
    }

    fn wait_until_listening(&mut self) {
        let stdout = self.child.stdout.take().expect("stdout is piped");
        let (sender, first_line) = mpsc::channel();
        thread::spawn(move || sender.send(BufReader::new(stdout).lines().next()));
        let Ok(Some(Ok(line))) = first_line.recv_timeout(DEADLINE) else {
            panic!("the server did not start");
        };
        let url = line.strip_prefix("listening on ");
        self.url = url.expect("the ready line").to_owned();
    }
}

fn spawn(binary: &Path, folder: &TempDir, is_public: bool, flags: &[&str]) -> Child {
    let mut command = Command::new(binary);
    for (name, _) in env::vars_os() {
        if name.to_string_lossy().starts_with("SOKOBAN_") {
            command.env_remove(name);
        }
    }
    command
        .current_dir(folder.path())
        .env("SOKOBAN_LISTEN", "127.0.0.1:0")
        .env("SOKOBAN_NO_STARTER_MAPS", (!is_public).to_string())
        .env("SOKOBAN_NO_RATE_LIMIT", (!is_public).to_string())
        .args(flags)
        .stdin(Stdio::null())
        .stdout(Stdio::piped())
        .stderr(fs::File::create(folder.path().join("log")).expect("a log file"))
        .spawn()
        .expect("the server's binary")
}

impl Drop for Server {
    fn drop(&mut self) {
        self.kill();
        if thread::panicking() {
            eprintln!("server log:\n{}", self.log());
        }
    }
}
