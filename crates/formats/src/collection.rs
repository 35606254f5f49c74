//! The levels of one file.

use crate::{Entry, Format, NoSuchLevel};

/// Levels in order, with what their file says about itself.
#[derive(Clone, Debug, Default)]
pub struct Collection {
    /// Its name. As read, it is one line that is safe to print.
    pub title: Option<String>,
    /// Who made the levels that name nobody else. As read, it is safe to print.
    pub author: Option<String>,
    /// Its description, in lines.
    pub notes: String,
    /// Every level, good or bad. Level 1 is the first.
    pub entries: Vec<Entry>,
    pub(crate) format: Option<Format>,
    pub(crate) has_digit_boards: bool,
    /// How many comments of its file belong to neither it nor a level.
    pub(crate) unread_comments: usize,
}

impl Collection {
    /// These levels, with no title, author or notes.
    pub fn new(entries: Vec<Entry>) -> Self {
        Self {
            entries,
            ..Self::default()
        }
    }

    /// The format that it was read from.
    pub fn format(&self) -> Option<Format> {
        self.format
    }

    /// Puts another collection's levels after these. Each keeps its own author, and the whole keeps
    /// one only if both name the same.
    pub fn append(&mut self, other: Self) {
        self.author = self
            .author
            .take()
            .filter(|own| other.author.as_ref() == Some(own));
        self.unread_comments += other.unread_comments;
        self.entries.extend(other.entries);
    }

    /// A level by its number, from 1.
    pub fn entry(&self, number: usize) -> Result<&Entry, NoSuchLevel> {
        let levels = self.entries.len();
        let entry = number.checked_sub(1).and_then(|at| self.entries.get(at));
        entry.ok_or(NoSuchLevel { number, levels })
    }
}
