//! The progress file, shared with other running games.

use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, bail, ensure};
use serde::{Deserialize, Serialize};
use sokoban_program::{ReadError, file_name, read_file, write_file};

use super::{Change, Progress};

const VERSION: u64 = 1;
const FILE: &str = "progress.json";
const MAX_BYTES: usize = 256 << 20;
/// Another game holds the lock for milliseconds, unless it was stopped just then.
const LOCK_PATIENCE: Duration = Duration::from_secs(3);

#[derive(Deserialize, Serialize)]
struct Versioned<T> {
    version: u64,
    #[serde(flatten)]
    content: T,
}

#[derive(Deserialize)]
struct Anything {}

/// Progress in memory, and the changes that the file does not have yet.
#[derive(Debug)]
pub(crate) struct Store {
    folder: Option<PathBuf>,
    progress: Progress,
    unsaved: Vec<(String, Change)>,
    /// A failure is reported once, not at every try.
    failing: bool,
    problems: Vec<anyhow::Error>,
}

impl Store {
    pub(crate) fn open(folder: Option<PathBuf>) -> Self {
        let mut store = Self {
            folder,
            progress: Progress::default(),
            unsaved: Vec::new(),
            failing: false,
            problems: Vec::new(),
        };
        store.sync();
        store
    }

    pub(crate) fn progress(&self) -> &Progress {
        &self.progress
    }

    pub(crate) fn record(&mut self, player: &str, change: Change) {
        self.progress.apply(player, &change);
        self.unsaved.push((player.to_owned(), change));
        self.sync();
    }

    /// What the player should be told.
    pub(crate) fn take_problems(&mut self) -> Vec<anyhow::Error> {
        std::mem::take(&mut self.problems)
    }

    /// Reads the file as it is now and adds the unsaved changes to it, all under a lock.
    pub(crate) fn sync(&mut self) {
        let result = self.try_sync();
        let was_failing = std::mem::replace(&mut self.failing, result.is_err());
        if let (Err(error), false) = (result, was_failing) {
            let error = error.context("Your progress is not being saved");
            self.problems.push(error);
        }
    }

    fn try_sync(&mut self) -> anyhow::Result<()> {
        let folder = self
            .folder
            .clone()
            .context("there is no home folder: set HOME")?;
        let patience = if self.failing {
            Duration::ZERO
        } else {
            LOCK_PATIENCE
        };
        let _lock = lock(&folder, patience)
            .with_context(|| format!("cannot use the folder {}", file_name(&folder)))?;
        let path = folder.join(FILE);
        let stored = self.read(&path)?;
        let is_whole = stored.is_some() || self.progress == Progress::default();
        let is_current = is_whole && self.unsaved.is_empty();
        // With no file to add to, what this game remembers is all there is.
        if let Some(mut progress) = stored {
            for (player, change) in &self.unsaved {
                progress.apply(player, change);
            }
            self.progress = progress;
        }
        if !is_current {
            let (version, content) = (VERSION, &self.progress);
            write_file(
                &path,
                serde_json::to_vec_pretty(&Versioned { version, content })?,
            )?;
            self.unsaved.clear();
        }
        Ok(())
    }

    /// `None` if there is no file, or none any more because it was damaged.
    fn read(&mut self, path: &Path) -> anyhow::Result<Option<Progress>> {
        let bytes = match read_file(path, MAX_BYTES) {
            Err(ReadError::Missing { .. }) => return Ok(None),
            bytes => bytes?,
        };
        let json = bytes.strip_prefix("\u{FEFF}".as_bytes()).unwrap_or(&bytes);
        let damage = match serde_json::from_slice::<Versioned<Progress>>(json) {
            Ok(file) => return readable(path, file.version).map(|()| Some(file.content)),
            Err(damage) => damage,
        };
        if let Ok(file) = serde_json::from_slice::<Versioned<Anything>>(json) {
            readable(path, file.version)?;
        }
        let mut names = (1..).map(|n| path.with_extension(format!("damaged-{n}.json")));
        let aside = names.find(|name| name.symlink_metadata().is_err());
        let aside = aside.context("no name is free")?;
        fs::rename(path, &aside)
            .with_context(|| format!("{} is damaged and cannot be moved", file_name(path)))?;
        self.problems
            .push(anyhow::Error::new(damage).context(format!(
                "Your progress file was damaged. It is set aside as {}, and a new one begins",
                file_name(&aside)
            )));
        Ok(None)
    }
}

fn readable(path: &Path, version: u64) -> anyhow::Result<()> {
    ensure!(
        version <= VERSION,
        "{} has version {version}, and this release reads version {VERSION}. Install a newer release",
        file_name(path)
    );
    Ok(())
}

/// The lock is on a file of its own, because saving replaces the progress file.
fn lock(folder: &Path, patience: Duration) -> anyhow::Result<File> {
    fs::create_dir_all(folder)?;
    let path = folder.join("progress.lock");
    let file = File::options().create(true).append(true).open(path)?;
    let start = Instant::now();
    loop {
        match file.try_lock() {
            Ok(()) => return Ok(file),
            Err(TryLockError::Error(error)) => return Err(error.into()),
            Err(TryLockError::WouldBlock) if start.elapsed() >= patience => {
                bail!("another game keeps it locked. Resume or end that game")
            }
            Err(TryLockError::WouldBlock) => thread::sleep(Duration::from_millis(2)),
        }
    }
}
