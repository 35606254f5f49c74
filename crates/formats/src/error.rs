//! What can be wrong with a file, and with one level of it. Every message is safe to print.

use sokoban_engine::Code;

use crate::{Format, MAX_COLLECTION_BYTES};

/// Why a whole file is refused. Lines count from 1.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum ReadError {
    #[error(
        "the file is over {} MiB, the limit for a collection: split it",
        MAX_COLLECTION_BYTES >> 20
    )]
    TooLarge,
    #[error("line {line}: the file has more than {limit} {what}: split it")]
    TooMany {
        line: usize,
        limit: usize,
        what: &'static str,
    },
    #[error("there is no level in the file: it must hold XOP, XSB, SOK or SLC boards")]
    NoLevel,
    #[error(
        "line {}: the file mixes dialects, with XOP's `X` or `O` on line {xop_line} and XSB's \
         symbols on line {xsb_line}: write every board in one of them",
        xop_line.max(xsb_line)
    )]
    MixedDialects { xop_line: usize, xsb_line: usize },
    #[error("line {line}: the XML is too damaged to read: repair it")]
    BrokenXml { line: usize },
    /// From [`read_one`](crate::read_one) alone.
    #[error("the file holds {levels} levels, not one")]
    SeveralLevels { levels: usize, format: Format },
    /// The only level has no board that could be shown. Never from [`read`](crate::read).
    #[error(transparent)]
    BadLevel(BadLevel),
}

/// Why a board is not a level.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {message} [{}]", code.as_str())]
#[non_exhaustive]
pub struct BadLevel {
    /// The line of the file at fault, from 1, or else the board's first.
    pub line: usize,
    /// The kind of its first fault.
    pub code: Code,
    /// The cause and the remedy, without the line.
    pub message: String,
}

/// A level number outside the collection.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("there is no level {number}: {}", match levels {
    1 => "the file has only level 1".to_owned(),
    _ => format!("choose one from 1 to {levels}"),
})]
#[non_exhaustive]
pub struct NoSuchLevel {
    /// The number asked for.
    pub number: usize,
    /// How many levels there are.
    pub levels: usize,
}
