//! Copying the database, so that an interrupted copy is never taken for a backup or left to fill
//! the disk.

use std::fs::{self, File};
use std::path::Path;

use anyhow::{Context, ensure};

use crate::store::operator::Database;

/// The copy is made in a folder with this kind of name, beside the target.
const PREFIX: &str = "sokoban-backup-";
const SUFFIX: &str = ".partial";

/// A file in that folder, which is locked for as long as its backup runs.
const LOCK: &str = "lock";

/// The copy gets its name only once it is whole and on the disk. Dropping the future removes it.
pub(crate) async fn back_up(database: &mut Database, target: &Path) -> anyhow::Result<()> {
    // It could be the database itself, or the only good backup.
    let is_taken = target
        .metadata()
        .is_ok_and(|file| !file.is_file() || file.len() > 0);
    ensure!(!is_taken, "it exists already, so choose another name");
    let target = std::path::absolute(target)?;
    let folder = target.parent().context("that is not a file's name")?;
    remove_abandoned(folder);
    let mut partial = tempfile::Builder::new();
    let partial = partial.prefix(PREFIX).suffix(SUFFIX).tempdir_in(folder)?;
    let lock = File::create(partial.path().join(LOCK))?;
    lock.lock()?;
    let copy = tempfile::Builder::new()
        .prefix("copy")
        .tempfile_in(&partial)?;
    database.copy_into(copy.path()).await?;
    copy.as_file().sync_all()?;
    copy.persist(&target)?;
    if cfg!(unix) {
        File::open(folder)?.sync_all()?;
    }
    Ok(())
}

/// Removes what a backup left here when it was killed, or the power failed.
fn remove_abandoned(folder: &Path) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let (path, name) = (entry.path(), entry.file_name());
        let name = name.to_string_lossy();
        if name.starts_with(PREFIX)
            && name.ends_with(SUFFIX)
            && File::open(path.join(LOCK)).is_ok_and(|lock| lock.try_lock().is_ok())
            && let Err(error) = fs::remove_dir_all(&path)
        {
            tracing::warn!(%error, ?path, "cannot remove an unfinished backup");
        }
    }
}
