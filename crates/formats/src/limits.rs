//! How much a file may hold. The size of a file does not bound memory: a level or a line of a few
//! bytes takes many times that once read.

use crate::{MAX_COLLECTION_BYTES, ReadError};

/// What [`read_within`](crate::read_within) takes. The default is what [`read`](crate::read) takes.
#[derive(Clone, Copy, Debug)]
pub struct Limits {
    pub(crate) levels: usize,
    lines_of_text: usize,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            levels: 1_000_000,
            lines_of_text: 4_000_000,
        }
    }
}

impl Limits {
    /// The most levels, good or bad.
    pub fn levels(self, levels: usize) -> Self {
        Self { levels, ..self }
    }

    /// The most lines of titles, notes and moves in a text format. Blank lines do not count.
    pub fn lines_of_text(self, lines_of_text: usize) -> Self {
        Self {
            lines_of_text,
            ..self
        }
    }
}

/// How much of each limit a file has used so far.
#[derive(Default)]
pub(crate) struct Usage {
    limits: Limits,
    levels: usize,
    cells: usize,
    lines_of_text: usize,
}

impl Usage {
    pub(crate) fn new(limits: Limits) -> Self {
        Self {
            limits,
            ..Self::default()
        }
    }

    /// Cells are counted too, so that run lengths cannot make a small file unfold to more than the
    /// largest plain file holds.
    pub(crate) fn add_level(&mut self, line: usize, cells: usize) -> Result<(), ReadError> {
        self.levels += 1;
        self.cells += cells;
        within(line, self.levels, self.limits.levels, "levels")?;
        let what = "cells once its run lengths unfold";
        within(line, self.cells, MAX_COLLECTION_BYTES, what)
    }

    /// `text` starts on line `first`.
    pub(crate) fn add_text(&mut self, first: usize, text: &str) -> Result<(), ReadError> {
        let mut lines = text.lines().zip(first..);
        lines.try_for_each(|(text, line)| {
            let pieces = text.split(crate::text::ends_line);
            self.lines_of_text += pieces.filter(|piece| !piece.trim().is_empty()).count();
            let what = "lines of text beside its boards";
            within(line, self.lines_of_text, self.limits.lines_of_text, what)
        })
    }
}

fn within(line: usize, used: usize, limit: usize, what: &'static str) -> Result<(), ReadError> {
    if used > limit {
        return Err(ReadError::TooMany { line, limit, what });
    }
    Ok(())
}
