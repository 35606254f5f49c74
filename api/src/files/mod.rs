//! Users' level files on their way into the store and out of it. Nothing here reads a request.

pub(crate) mod export;
pub(crate) mod import;
pub(crate) mod upload;

use axum::body::Bytes;
use sokoban_wire::Cell;

/// An upload or an import as it was sent, with nothing checked yet.
#[derive(Default)]
pub(crate) struct Submission {
    pub(crate) file: Bytes,
    pub(crate) covered_storages: Vec<Cell>,
    pub(crate) title: Option<String>,
    pub(crate) designer: Option<String>,
    pub(crate) description: Option<String>,
    pub(crate) tags: Vec<String>,
    pub(crate) solution: Option<String>,
}
