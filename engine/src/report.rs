//! What validation finds.

use std::fmt;

use crate::{Level, Point};

/// The most errors, and the most warnings, in a report.
pub(crate) const MAX_DIAGNOSTICS: usize = 20;

/// The kind of an error or warning.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Code {
    Empty,
    InvalidCharacter,
    TooLarge,
    NoPlayer,
    MultiplePlayers,
    NoBox,
    TooFewStorages,
    NotEnclosed,
    SpareStorages,
    UnreachableBox,
    UnreachableStorage,
    StuckBox,
    UnsupportedVariant,
}

impl Code {
    /// The stable name that scripts match on.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Empty => "empty",
            Self::InvalidCharacter => "invalid_character",
            Self::TooLarge => "too_large",
            Self::NoPlayer => "no_player",
            Self::MultiplePlayers => "multiple_players",
            Self::NoBox => "no_box",
            Self::TooFewStorages => "too_few_storages",
            Self::NotEnclosed => "not_enclosed",
            Self::SpareStorages => "spare_storages",
            Self::UnreachableBox => "unreachable_box",
            Self::UnreachableStorage => "unreachable_storage",
            Self::StuckBox => "stuck_box",
            Self::UnsupportedVariant => "unsupported_variant",
        }
    }
}

/// One error or warning.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Diagnostic {
    /// Its kind.
    pub code: Code,
    /// The cell at fault, unless it is about the whole map.
    pub at: Option<Point>,
    /// The cause and the remedy, without the position. Safe to print.
    pub message: String,
}

impl Diagnostic {
    pub(crate) fn whole_map(code: Code, message: impl Into<String>) -> Self {
        Self {
            code,
            at: None,
            message: message.into(),
        }
    }

    pub(crate) fn on_cell(code: Code, at: Point, message: impl Into<String>) -> Self {
        Self {
            at: Some(at),
            ..Self::whole_map(code, message)
        }
    }

    /// The line at fault, from 1.
    pub fn line(&self) -> Option<usize> {
        self.at.map(|at| at.y + 1)
    }

    /// The column at fault, from 1.
    pub fn column(&self) -> Option<usize> {
        self.at.map(|at| at.x + 1)
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(at) = self.at {
            write!(f, "{at}: ")?;
        }
        write!(f, "{} [{}]", self.message, self.code.as_str())
    }
}

/// Joins lists of one kind each, shortening the longest so that no kind is crowded out.
pub(crate) fn capped(mut kinds: Vec<Vec<Diagnostic>>) -> Vec<Diagnostic> {
    for kind in &mut kinds {
        kind.truncate(MAX_DIAGNOSTICS);
    }
    while kinds.iter().map(Vec::len).sum::<usize>() > MAX_DIAGNOSTICS {
        if let Some(longest) = kinds.iter_mut().max_by_key(|kind| kind.len()) {
            longest.pop();
        }
    }
    kinds.concat()
}

/// The result of validation: a level with its warnings, or errors.
#[derive(Clone, Debug)]
pub struct Report {
    level: Result<Level, InvalidMap>,
    warnings: Vec<Diagnostic>,
}

impl Report {
    pub(crate) fn valid(level: Level, warnings: Vec<Diagnostic>) -> Self {
        Self {
            level: Ok(level),
            warnings,
        }
    }

    pub(crate) fn invalid(errors: Vec<Diagnostic>) -> Self {
        Self {
            level: Err(InvalidMap { errors }),
            warnings: Vec::new(),
        }
    }

    /// Up to 20 errors. Every kind that applies is among them.
    pub fn errors(&self) -> &[Diagnostic] {
        self.level.as_ref().err().map_or(&[], InvalidMap::errors)
    }

    /// The errors, for a reader that knows more about the file to reword.
    pub fn errors_mut(&mut self) -> &mut [Diagnostic] {
        match &mut self.level {
            Ok(_) => &mut [],
            Err(invalid) => &mut invalid.errors,
        }
    }

    /// Up to 20 warnings. Only a valid map has any.
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.warnings
    }

    /// The level, if there is no error.
    pub fn level(&self) -> Option<&Level> {
        self.level.as_ref().ok()
    }

    /// The level, or the errors.
    pub fn into_level(self) -> Result<Level, InvalidMap> {
        self.level
    }
}

/// The errors of a map that is not valid. It prints as one line each.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct InvalidMap {
    pub(crate) errors: Vec<Diagnostic>,
}

impl InvalidMap {
    /// At least one error, and at most 20.
    pub fn errors(&self) -> &[Diagnostic] {
        &self.errors
    }
}

impl fmt::Display for InvalidMap {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let lines: Vec<_> = self.errors.iter().map(ToString::to_string).collect();
        f.write_str(&lines.join("\n"))
    }
}

impl std::error::Error for InvalidMap {}
