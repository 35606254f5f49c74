//! The progress file, which several running programs share.

use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, bail, ensure};
use serde::{Deserialize, Serialize};
use sokoban_files::{Folder, ReadError, file_name, read_file, write_file};

use crate::Progress;

/// Version 1 has one solution for each player and puzzle, and version 2 knows of no help but hints.
/// Their programs refuse a later version, so they cannot drop a record or a mark by saving.
const VERSION: u64 = 3;
const MAX_BYTES: usize = 256 << 20;

#[derive(Deserialize)]
struct Header {
    version: u64,
}

#[derive(Serialize)]
struct Versioned<'a> {
    version: u64,
    #[serde(flatten)]
    progress: &'a Progress,
}

/// Where the progress is stored. To change it: lock, read, apply the changes, and write.
#[derive(Clone, Debug)]
pub struct ProgressFile {
    folder: PathBuf,
    path: PathBuf,
}

/// What a progress file holds.
#[derive(Debug)]
pub enum Stored {
    /// There is no file.
    Missing,
    /// The content of a file of this version or an earlier one.
    Whole(Progress),
    /// Why the file is not progress.
    Damaged(anyhow::Error),
}

/// The right to write the file, which ends when this is dropped.
#[derive(Debug)]
pub struct Lock<'a> {
    path: &'a Path,
    _held: File,
}

impl ProgressFile {
    /// How long to wait for the lock. Another program holds it only to read and write the file,
    /// unless that program was stopped just then.
    pub const PATIENCE: Duration = Duration::from_secs(3);

    /// The file in the user's data folder.
    pub fn of_user() -> anyhow::Result<Self> {
        Self::in_folder(Folder::Data.path())
    }

    /// The file in a folder, which need not exist yet. `None` stands for a user with no home.
    pub fn in_folder(folder: Option<PathBuf>) -> anyhow::Result<Self> {
        let folder = folder.context("there is no home folder: set HOME")?;
        let path = folder.join("progress.json");
        Ok(Self { folder, path })
    }

    /// The file's path.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Needs no lock, since a write replaces the file in one step. Fails for a newer version.
    pub fn read(&self) -> anyhow::Result<Stored> {
        let bytes = match read_file(&self.path, MAX_BYTES) {
            Err(ReadError::Missing { .. }) => return Ok(Stored::Missing),
            bytes => bytes?,
        };
        let json = bytes.strip_prefix("\u{FEFF}".as_bytes()).unwrap_or(&bytes);
        let header = serde_json::from_slice(json);
        if let Ok(Header { version }) = header {
            ensure!(
                version <= VERSION,
                "{} has version {version}, and this release reads version {VERSION}. Install a newer release",
                file_name(&self.path)
            );
        }
        Ok(match header.and_then(|_| serde_json::from_slice(json)) {
            Ok(progress) => Stored::Whole(Progress::upgraded(progress)),
            Err(damage) => Stored::Damaged(damage.into()),
        })
    }

    /// As [`Self::read`], with a missing file as empty progress and a damaged one as an error.
    pub fn load(&self) -> anyhow::Result<Progress> {
        match self.read()? {
            Stored::Missing => Ok(Progress::default()),
            Stored::Whole(progress) => Ok(progress),
            Stored::Damaged(damage) => Err(damage.context(format!(
                "{} is damaged. Repair it, or start the game, which sets it aside",
                file_name(&self.path)
            ))),
        }
    }

    /// Waits until no other program is changing the file.
    pub fn lock(&self, patience: Duration) -> anyhow::Result<Lock<'_>> {
        let _held = lock(&self.folder, patience)
            .with_context(|| format!("cannot use the folder {}", file_name(&self.folder)))?;
        let path = &self.path;
        Ok(Lock { path, _held })
    }
}

impl Lock<'_> {
    /// Replaces the file, unless the new one would be too large to read back.
    pub fn write(&self, progress: &Progress) -> anyhow::Result<()> {
        let version = VERSION;
        let json = serde_json::to_vec_pretty(&Versioned { version, progress })?;
        ensure!(
            json.len() <= MAX_BYTES,
            "{} would grow beyond its limit of {} MiB, so it is left as it was",
            file_name(self.path),
            MAX_BYTES >> 20
        );
        Ok(write_file(self.path, json)?)
    }

    /// Renames the file to a name that is free, and gives that name.
    pub fn set_aside(&self) -> anyhow::Result<PathBuf> {
        let mut names = (1..).map(|n| self.path.with_extension(format!("damaged-{n}.json")));
        let aside = names.find(|name| name.symlink_metadata().is_err());
        let aside = aside.context("no name is free")?;
        fs::rename(self.path, &aside)
            .with_context(|| format!("{} is damaged and cannot be moved", file_name(self.path)))?;
        Ok(aside)
    }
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
