//! A background thread that skips to the newest of its queued jobs.

use std::io;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::mpsc::{self, Sender};
use std::thread::{self, JoinHandle};

use sokoban_program::lower_priority;
use sokoban_solver::Cancel;

/// At equal priority, a key can wait a whole time slice behind a search.
const SEARCH_NICENESS: i32 = 10;

pub(crate) struct Worker<J> {
    jobs: Sender<J>,
    thread: JoinHandle<()>,
}

impl<J: Send + 'static> Worker<J> {
    pub(crate) fn start(work: impl FnMut(J) + Send + 'static) -> io::Result<Self> {
        Self::with_niceness(0, work)
    }

    fn with_niceness(niceness: i32, mut work: impl FnMut(J) + Send + 'static) -> io::Result<Self> {
        let (jobs, queue) = mpsc::channel();
        let thread = thread::Builder::new().spawn(move || {
            lower_priority(niceness);
            while let Ok(job) = queue.recv() {
                let newest = queue.try_iter().last().unwrap_or(job);
                // The session reports a panic when it ends; the next job may still succeed.
                let _ = catch_unwind(AssertUnwindSafe(|| work(newest)));
            }
        })?;
        Ok(Self { jobs, thread })
    }

    /// Queues a job in place of any that has not begun.
    pub(crate) fn submit(&self, job: J) {
        let _ = self.jobs.send(job);
    }

    /// Waits for the last job.
    pub(crate) fn finish(self) {
        drop(self.jobs);
        let _ = self.thread.join();
    }
}

/// A worker for searches, whose new job also stops the one under way.
pub(crate) struct Cancellable<J> {
    worker: Worker<(J, Cancel)>,
    signal: Cancel,
}

impl<J: Send + 'static> Cancellable<J> {
    pub(crate) fn start(mut work: impl FnMut(J, &Cancel) + Send + 'static) -> io::Result<Self> {
        let worker =
            Worker::with_niceness(SEARCH_NICENESS, move |(job, signal)| work(job, &signal))?;
        let signal = Cancel::default();
        Ok(Self { worker, signal })
    }

    pub(crate) fn submit(&mut self, job: J) {
        std::mem::take(&mut self.signal).cancel();
        self.worker.submit((job, self.signal.clone()));
    }

    pub(crate) fn cancel(&self) {
        self.signal.cancel();
    }
}
