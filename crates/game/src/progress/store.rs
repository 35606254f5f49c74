//! The progress that the screens read. Another thread writes it to the file.

use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use sokoban_progress::{Change, Progress, ProgressFile};

use super::saver::Saver;
use crate::background::Task;

/// Dropping it saves what is left.
pub(crate) struct Store {
    progress: Progress,
    saver: Arc<Mutex<Saver>>,
    changes: Sender<(String, Change)>,
    problems: Receiver<anyhow::Error>,
}

impl Store {
    pub(crate) fn open(folder: Option<PathBuf>) -> Self {
        let ((changes, to_save), (to_report, problems)) = (mpsc::channel(), mpsc::channel());
        let mut store = Self {
            progress: Progress::default(),
            saver: Arc::new(Mutex::new(Saver::new(folder, to_save, to_report))),
            changes,
            problems,
        };
        store.sync();
        store
    }

    pub(crate) fn progress(&self) -> &Progress {
        &self.progress
    }

    pub(crate) fn file(&self) -> anyhow::Result<ProgressFile> {
        lock(&self.saver).file()
    }

    /// A win is in the file when this returns, so that no crash can take back one that was shown.
    /// Other changes are saved in the background.
    pub(crate) fn record(&mut self, player: &str, change: Change) {
        let is_win = matches!(change, Change::Win(..) | Change::Duel { .. });
        self.progress.apply(player, &change);
        let _ = self.changes.send((player.to_owned(), change));
        if is_win {
            return self.sync();
        }
        let saver = self.saver.clone();
        Task::spawn(move |_| {
            lock(&saver).save();
            Ok(())
        });
    }

    /// Waits until every change has been written, or has failed to be.
    pub(crate) fn flush(&self) {
        lock(&self.saver).save();
    }

    /// Saves every change, and takes in what other running games have saved.
    pub(crate) fn sync(&mut self) {
        self.progress = lock(&self.saver).latest();
    }

    /// As [`Self::sync`], but only if another game has saved something and no write is under way.
    pub(crate) fn catch_up(&mut self) {
        if (self.saver.try_lock()).is_ok_and(|saver| saver.was_changed_elsewhere()) {
            self.sync();
        }
    }

    /// What the player should be told.
    pub(crate) fn take_problems(&self) -> Vec<anyhow::Error> {
        self.problems.try_iter().collect()
    }
}

impl Drop for Store {
    fn drop(&mut self) {
        self.flush();
    }
}

fn lock(saver: &Mutex<Saver>) -> MutexGuard<'_, Saver> {
    saver.lock().unwrap_or_else(PoisonError::into_inner)
}
