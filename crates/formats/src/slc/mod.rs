//! SLC: XSB rows in XML.

mod read;
mod write;

pub(crate) use read::{is_slc, read};
pub(crate) use write::write;
