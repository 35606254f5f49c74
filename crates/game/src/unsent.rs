//! Wins on the service's maps, each kept in a file until the service has taken or refused it.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use anyhow::Context;
use serde::{Deserialize, Serialize};
use sokoban_client::{Client, Error, Submitted};
use sokoban_engine::Lurd;
use sokoban_files::{Folder, read_file, write_private_file};
use sokoban_formats::MAX_COLLECTION_BYTES;

const VERSION: u64 = 1;
/// An assisted win has a version of its own, so that an older game does not send it unmarked.
const ASSISTED_VERSION: u64 = 2;

const WAIT_FOR_A_NEW_LINK: Duration = Duration::from_secs(30 * 24 * 60 * 60);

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
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    assisted: bool,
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
    pub(crate) fn send(
        &self,
        map: u64,
        solution: &Lurd,
        assisted: bool,
    ) -> anyhow::Result<Submitted> {
        let file = self.keep(map, solution, assisted);
        let sent = self.submit(map, solution, assisted, file.as_deref().ok());
        let outcome = match (&sent, file) {
            (Err(error), Ok(_)) if !self.ends(map, error) => {
                "Not sent yet, but kept for next time".into()
            }
            (Err(error), Err(cause)) if !self.ends(map, error) => {
                format!("Not sent or kept ({cause:#})")
            }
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
        // A key that was given for one map must not stand in for the kept keys of the others.
        let mut outbox = self.clone();
        outbox.client = outbox.client.without_key();
        outbox.resend_with_kept_keys()
    }

    fn resend_with_kept_keys(&self) -> usize {
        let mut taken = 0;
        for (file, win, solution) in self.wins() {
            match self.submit(win.map, &solution, win.assisted, Some(&file)) {
                Ok(_) => taken += 1,
                // An internal error may be about this win alone, and must not hold the rest back.
                Err(error) if is_final(&error) || status(&error) == Some(500) => {}
                Err(_) => break,
            }
        }
        taken
    }

    fn submit(
        &self,
        map: u64,
        solution: &Lurd,
        assisted: bool,
        file: Option<&Path>,
    ) -> Result<Submitted, Error> {
        let sent = self.client.submit_win(map, solution, assisted);
        let is_done = |file: &&Path| match &sent {
            Ok(_) => true,
            Err(error) => self.ends(map, error) || is_final(error) && is_old(file),
        };
        if let Some(file) = file.filter(is_done) {
            // If the file cannot be removed, the win is sent again later, which does no harm.
            let _ = fs::remove_file(file);
        }
        sent
    }

    /// Whether this error is the end of a win. A private map also seems to be gone when its share
    /// link has been replaced, and the player may yet open the new one.
    fn ends(&self, map: u64, error: &Error) -> bool {
        match error {
            Error::UnknownMap { .. } => self.client.key_of_map(map).is_none(),
            _ => is_final(error),
        }
    }

    fn keep(&self, map: u64, solution: &Lurd, assisted: bool) -> anyhow::Result<PathBuf> {
        let folder = self.folder.as_ref().context("there is no home folder")?;
        let now = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default();
        let file = folder.join(format!("{}-{}.json", now.as_nanos(), std::process::id()));
        let win = Win {
            version: if assisted { ASSISTED_VERSION } else { VERSION },
            server: self.client.server().to_owned(),
            user: self.client.user().map(str::to_owned),
            token_fingerprint: self.client.token_fingerprint(),
            map,
            solution: solution.to_string(),
            assisted,
        };
        write_private_file(&file, serde_json::to_vec_pretty(&win)?)?;
        Ok(file)
    }

    /// A file that is someone else's, or that this release cannot read, is left as it is.
    fn wins(&self) -> impl Iterator<Item = (PathBuf, Win, Lurd)> {
        let folder = self.folder.iter().filter(|_| self.client.is_logged_in());
        let entries = folder.flat_map(fs::read_dir).flatten().flatten();
        let files = entries.map(|entry| entry.path());
        let is_record =
            |file: &PathBuf| file.extension() == Some("json".as_ref()) && file.is_file();
        files.filter(is_record).filter_map(|file| {
            let bytes = read_file(&file, MAX_COLLECTION_BYTES).ok()?;
            let win: Win = serde_json::from_slice(&bytes).ok()?;
            let is_ours = [VERSION, ASSISTED_VERSION].contains(&win.version)
                && win.server == self.client.server()
                && win.user.as_deref() == self.client.user()
                && (win.token_fingerprint.is_none()
                    || win.token_fingerprint == self.client.token_fingerprint());
            let solution = win.solution.parse().ok()?;
            is_ours.then_some((file, win, solution))
        })
    }
}

fn is_old(file: &Path) -> bool {
    let written = file.metadata().and_then(|file| file.modified());
    written.is_ok_and(|at| at.elapsed().is_ok_and(|age| age > WAIT_FOR_A_NEW_LINK))
}

fn status(error: &Error) -> Option<u16> {
    error.problem().map(|problem| problem.status)
}

/// Whether the service has judged the win itself, so that neither time nor a new login would help.
fn is_final(error: &Error) -> bool {
    matches!(error, Error::UnknownMap { .. }) || matches!(status(error), Some(400 | 413 | 422))
}
