//! Reads and writes the level files that players have: XSB, SOK, SLC, and XOP with any number of
//! maps. This crate does no I/O.
//!
//! [`open`] tells whether a file holds one level or several. [`read_one`] demands one, [`read`]
//! gives a collection in either case, and [`check_map`] accepts only strict XOP.
//!
//! ```
//! use sokoban_formats::{Format, read, write};
//!
//! let collection = read(b"; First\n5#|#@$.#|5#\n")?;
//! assert_eq!(collection.entry(1)?.title(), Some("First"));
//! assert_eq!(write(&collection, Format::Xop).text, "#####\n#PXO#\n#####\n");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod board;
mod collection;
mod decode;
mod entry;
mod error;
mod faulty_map;
mod format;
mod hint;
mod limits;
mod loss;
mod open;
mod rewrite;
mod run_length;
mod saved_game;
mod slc;
mod solution;
mod text;
mod variant;
mod words;
mod write;
mod xop;
mod xsb;

pub use collection::Collection;
pub use entry::Entry;
pub use error::{BadLevel, NoSuchLevel, ReadError};
pub use format::{Format, UnknownFormat};
pub use limits::Limits;
pub use open::{Contents, OneLevel, check_map, open, read_one};
pub use rewrite::rewrite;
pub use saved_game::{NoWin, is_assisted};
pub use solution::{read_marked_solutions, read_solution, read_solutions};
pub use write::{Change, Written, write};
pub use xop::{Moved, NotXop, Xop, to_xop};
pub use xsb::{to_xsb, xsb_symbol};

/// The size of the largest file that [`read`] takes.
pub const MAX_COLLECTION_BYTES: usize = 64 * 1024 * 1024;

/// Reads a file of any format and encoding, both told from its content. The result has at least
/// one level. A bad level keeps its place, and shows in [`Entry::level`].
pub fn read(file: &[u8]) -> Result<Collection, ReadError> {
    read_within(file, Limits::default())
}

/// As [`read`], with other limits. It stops at a limit, before the memory beyond it is spent.
pub fn read_within(file: &[u8], limits: Limits) -> Result<Collection, ReadError> {
    if file.len() > MAX_COLLECTION_BYTES {
        return Err(ReadError::TooLarge);
    }
    let text = decode::decode(file);
    let collection = if slc::is_slc(&text) {
        slc::read(&text, limits)?
    } else {
        text::read(&text, limits)?
    };
    if collection.entries.is_empty() {
        return Err(ReadError::NoLevel);
    }
    Ok(collection)
}
