//! Counting a `--remote` play. A copy of this program does the sending, so that a slow service
//! holds up neither the game nor its exit. A report that cannot be sent is dropped.

use std::env;
use std::io::{self, Read, Write};
use std::os::unix::process::CommandExt;
use std::process::{ChildStdin, Command, ExitCode, Stdio};

use sokoban_client::{Client, PlayEvent};

const WON: &[u8] = b"won";

/// A play that is being reported as begun. Dropping it ends the reporter.
pub(super) struct Tally(ChildStdin);

impl Tally {
    pub(super) fn begin(client: &Client, id: u64) -> Option<Self> {
        let reporter = Command::new(env::current_exe().ok()?)
            .args(["--count-play", "--remote", &id.to_string()])
            .args(["--server", client.server()])
            .env("SOKOBAN_KEY", client.key_of_map(id).unwrap_or_default())
            .stdin(Stdio::piped())
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .process_group(0)
            .spawn();
        reporter.ok()?.stdin.map(Self)
    }

    pub(super) fn win(mut self) {
        // This fails if the reporter has given up on the service.
        let _ = self.0.write_all(WON);
    }
}

/// The reporter: tells of the start at once, and of a win if its input ends with one.
pub(crate) fn count_play(client: &Client, id: u64) -> anyhow::Result<ExitCode> {
    client.report_play(id, PlayEvent::Begun)?;
    let mut outcome = Vec::new();
    io::stdin().read_to_end(&mut outcome)?;
    if outcome == WON {
        client.report_play(id, PlayEvent::Won)?;
    }
    Ok(ExitCode::SUCCESS)
}
