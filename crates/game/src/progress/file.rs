//! The progress file, shared with other running games.

use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, Sender};
use std::thread;
use std::time::{Duration, Instant, SystemTime};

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

/// The file's content as last read or written, and the changes that it does not have yet.
pub(super) struct ProgressFile {
    folder: Option<PathBuf>,
    progress: Progress,
    changes: Receiver<(String, Change)>,
    unsaved: Vec<(String, Change)>,
    /// The file's time as this game left it.
    modified: Option<SystemTime>,
    /// Whether `progress` has changes of another game that [`Self::latest`] has not given out.
    has_foreign_changes: bool,
    /// A failure is reported once, not at every try.
    failing: bool,
    problems: Sender<anyhow::Error>,
}

impl ProgressFile {
    pub(super) fn new(
        folder: Option<PathBuf>,
        changes: Receiver<(String, Change)>,
        problems: Sender<anyhow::Error>,
    ) -> Self {
        Self {
            folder,
            progress: Progress::default(),
            changes,
            unsaved: Vec::new(),
            modified: None,
            has_foreign_changes: false,
            failing: false,
            problems,
        }
    }

    /// Writes the changes sent so far, if there are any.
    pub(super) fn save(&mut self) {
        self.take_changes();
        if !self.unsaved.is_empty() {
            self.sync();
        }
    }

    /// The file's present content with every change sent so far.
    pub(super) fn latest(&mut self) -> Progress {
        self.take_changes();
        self.sync();
        self.has_foreign_changes = false;
        self.progress.clone()
    }

    pub(super) fn was_changed_elsewhere(&self) -> bool {
        self.has_foreign_changes || self.modified != self.modified_now()
    }

    fn modified_now(&self) -> Option<SystemTime> {
        let metadata = self.folder.as_ref()?.join(FILE).metadata();
        metadata.and_then(|file| file.modified()).ok()
    }

    fn take_changes(&mut self) {
        for (player, change) in self.changes.try_iter() {
            self.progress.apply(&player, &change);
            self.unsaved.push((player, change));
        }
    }

    /// Reads the file as it is now and adds the unsaved changes to it, all under a lock.
    fn sync(&mut self) {
        let result = self.try_sync();
        let was_failing = std::mem::replace(&mut self.failing, result.is_err());
        if let (Err(error), false) = (result, was_failing) {
            self.report(error.context("Your progress is not being saved"));
        }
    }

    fn report(&self, problem: anyhow::Error) {
        let _ = self.problems.send(problem);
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
        self.has_foreign_changes = self.was_changed_elsewhere();
        let stored = self.read(&path)?;
        let is_whole = stored.is_some() || self.progress == Progress::default();
        let is_current = is_whole && self.unsaved.is_empty();
        // If the file has gone, it is written anew from this game's memory.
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
        self.modified = self.modified_now();
        Ok(())
    }

    /// `None` if there is no file, or none any more because it was damaged.
    fn read(&self, path: &Path) -> anyhow::Result<Option<Progress>> {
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
        self.report(anyhow::Error::new(damage).context(format!(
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
