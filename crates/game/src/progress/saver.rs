//! Keeps a running game and the progress file in step.

use std::path::PathBuf;
use std::sync::mpsc::{Receiver, Sender};
use std::time::{Duration, SystemTime};

use sokoban_files::file_name;
use sokoban_progress::{Change, Lock, Progress, ProgressFile, Stored};

/// The file's content as last read or written, and the changes that it does not have yet.
pub(super) struct Saver {
    folder: Option<PathBuf>,
    progress: Progress,
    changes: Receiver<(String, Change)>,
    unsaved: Vec<(String, Change)>,
    /// The file's time as this game left it.
    modified: Option<SystemTime>,
    /// Whether `progress` has changes of another program that [`Self::latest`] has not given out.
    has_foreign_changes: bool,
    /// A failure is reported once, not at every try.
    failing: bool,
    problems: Sender<anyhow::Error>,
}

impl Saver {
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

    pub(super) fn file(&self) -> anyhow::Result<ProgressFile> {
        ProgressFile::in_folder(self.folder.clone())
    }

    fn modified_now(&self) -> Option<SystemTime> {
        let metadata = self.file().ok()?.path().metadata();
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
        let file = self.file()?;
        let lock = file.lock(match self.failing {
            true => Duration::ZERO,
            false => ProgressFile::PATIENCE,
        })?;
        self.has_foreign_changes = self.was_changed_elsewhere();
        let stored = self.read(&file, &lock)?;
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
            lock.write(&self.progress)?;
            self.unsaved.clear();
        }
        self.modified = self.modified_now();
        Ok(())
    }

    /// `None` if there is no file, or none any more because it was damaged.
    fn read(&self, file: &ProgressFile, lock: &Lock) -> anyhow::Result<Option<Progress>> {
        match file.read()? {
            Stored::Whole(progress) => return Ok(Some(progress)),
            Stored::Missing => {}
            Stored::Damaged(damage) => self.report(damage.context(format!(
                "Your progress file was damaged. It is set aside as {}, and a new one begins",
                file_name(&lock.set_aside()?)
            ))),
        }
        Ok(None)
    }
}
