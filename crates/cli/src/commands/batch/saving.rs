//! Keeping the solutions in a SOK file as they come, so that an interrupted run leaves them.

use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::ensure;
use sokoban_files::{file_name, write_file};
use sokoban_formats::Format;
use sokoban_program::note;

use crate::input::Chosen;
use crate::output::note_left_out;

/// The pause between two saves is this many times as long as the last save took, so that saving
/// stays a small share of the run.
const PAUSE_FACTOR: u32 = 10;

pub(super) struct SolutionFile<'a> {
    path: &'a Path,
    saved_at: Instant,
    pause: Duration,
}

impl<'a> SolutionFile<'a> {
    /// Writes the levels at once, so that a bad path fails before the search and not after it.
    pub(super) fn create(path: &'a Path, chosen: &Chosen) -> anyhow::Result<Self> {
        ensure!(
            path.as_os_str() != "-",
            "standard output has the results: give --out a file name"
        );
        let written = chosen.write(Format::Sok);
        chosen.check_destination(path, &written)?;
        for change in &written.changes {
            note(format_args!("{}: {change}", file_name(path)));
        }
        note_left_out(&written, Format::Sok);
        let mut file = Self {
            path,
            saved_at: Instant::now(),
            pause: Duration::ZERO,
        };
        if file.is_rewritable() {
            file.save(chosen)?;
        }
        Ok(file)
    }

    /// Only a regular file is saved more than once: a pipe or a device would get one copy after
    /// another.
    fn is_rewritable(&self) -> bool {
        self.path.is_file() || self.path.is_dir() || !self.path.exists()
    }

    pub(super) fn save_if_due(&mut self, chosen: &Chosen) -> anyhow::Result<()> {
        if self.saved_at.elapsed() >= self.pause && self.is_rewritable() {
            self.save(chosen)?;
        }
        Ok(())
    }

    pub(super) fn save(&mut self, chosen: &Chosen) -> anyhow::Result<()> {
        let start = Instant::now();
        write_file(self.path, chosen.write(Format::Sok).text)?;
        (self.saved_at, self.pause) = (Instant::now(), start.elapsed() * PAUSE_FACTOR);
        Ok(())
    }
}
