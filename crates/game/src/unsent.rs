//! Wins on the service's maps, each kept in a file until the service has taken or refused it.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::Context;
use serde::{Deserialize, Serialize};
use sokoban_client::{Client, Error, Submitted};
use sokoban_engine::Lurd;
use sokoban_files::{Folder, read_file, write_private_file};
use sokoban_formats::MAX_COLLECTION_BYTES;

const VERSION: u64 = 1;

#[derive(Deserialize, Serialize)]
struct Win {
    version: u64,
    server: String,
    /// `None` for a win under `SOKOBAN_TOKEN`, which is never stored.
    user: Option<String>,
    /// Of that token. The first release did not write it, so its wins go with any token.
    #[serde(skip_serializing_if = "Option::is_none")]
    token_fingerprint: Option<String>,
    map: u64,
    solution: String,
}

/// The wins of one user on one service. Two games may send the same one: the service keeps only
/// a user's best, so that does no harm.
#[derive(Clone)]
pub(crate) struct Outbox {
    client: Client,
    folder: Option<PathBuf>,
}

impl Outbox {
    pub(crate) fn of(client: &Client) -> Self {
        Self {
            client: client.clone(),
            folder: Folder::Data.path().map(|data| data.join("unsent")),
        }
    }

    /// Submits a win. It is written down first, so that not even a kill loses it.
    pub(crate) fn send(&self, map: u64, solution: &Lurd) -> anyhow::Result<Submitted> {
        let file = self.keep(map, solution);
        let sent = self.submit(map, solution, file.as_deref().ok());
        let outcome = match (&sent, file) {
            (Err(error), Ok(_)) if !is_final(error) => {
                "Not sent yet, but kept for next time".into()
            }
            (Err(error), Err(cause)) if !is_final(error) => format!("Not sent or kept ({cause:#})"),
            _ => "Not sent".into(),
        };
        sent.context(outcome)
    }

    /// How many wins [`resend`](Self::resend) would try.
    pub(crate) fn waiting(&self) -> usize {
        self.wins().count()
    }

    /// Submits the wins that are waiting, and gives the number that the service took.
    pub(crate) fn resend(&self) -> usize {
        let mut taken = 0;
        for (file, map, solution) in self.wins() {
            match self.submit(map, &solution, Some(&file)) {
                Ok(_) => taken += 1,
                // An internal error may be about this win alone, and must not hold the rest back.
                Err(error) if is_final(&error) || status(&error) == Some(500) => {}
                Err(_) => break,
            }
        }
        taken
    }

    fn submit(&self, map: u64, solution: &Lurd, file: Option<&Path>) -> Result<Submitted, Error> {
        let sent = self.client.submit_solution(map, solution);
        if let Some(file) = file.filter(|_| sent.as_ref().err().is_none_or(is_final)) {
            // If the file cannot be removed, the win is sent again later, which does no harm.
            let _ = fs::remove_file(file);
        }
        sent
    }

    fn keep(&self, map: u64, solution: &Lurd) -> anyhow::Result<PathBuf> {
        let folder = self.folder.as_ref().context("there is no home folder")?;
        let now = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default();
        let file = folder.join(format!("{}-{}.json", now.as_nanos(), std::process::id()));
        let win = Win {
            version: VERSION,
            server: self.client.server().to_owned(),
            user: self.client.user().map(str::to_owned),
            token_fingerprint: self.client.token_fingerprint(),
            map,
            solution: solution.to_string(),
        };
        write_private_file(&file, serde_json::to_vec_pretty(&win)?)?;
        Ok(file)
    }

    /// A file that is someone else's, or that this release cannot read, is left as it is.
    fn wins(&self) -> impl Iterator<Item = (PathBuf, u64, Lurd)> {
        let folder = self.folder.iter().filter(|_| self.client.is_logged_in());
        let entries = folder.flat_map(fs::read_dir).flatten().flatten();
        let files = entries.map(|entry| entry.path());
        let is_record =
            |file: &PathBuf| file.extension() == Some("json".as_ref()) && file.is_file();
        files.filter(is_record).filter_map(|file| {
            let bytes = read_file(&file, MAX_COLLECTION_BYTES).ok()?;
            let win: Win = serde_json::from_slice(&bytes).ok()?;
            let is_ours = win.version == VERSION
                && win.server == self.client.server()
                && win.user.as_deref() == self.client.user()
                && (win.token_fingerprint.is_none()
                    || win.token_fingerprint == self.client.token_fingerprint());
            is_ours.then_some((file, win.map, win.solution.parse().ok()?))
        })
    }
}

fn status(error: &Error) -> Option<u16> {
    error.problem().map(|problem| problem.status)
}

/// Whether the service has judged the win itself, so that neither time nor a new login would help.
fn is_final(error: &Error) -> bool {
    matches!(error, Error::UnknownMap { .. }) || matches!(status(error), Some(400 | 413 | 422))
}
