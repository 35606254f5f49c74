//! Users' level files on their way into the store and out of it. Nothing here reads a request.

mod allowance;
pub(crate) mod export;
pub(crate) mod import;
pub(crate) mod saved_games;
pub(crate) mod table;
pub(crate) mod upload;

use axum::body::Bytes;
use serde::Serialize;
use sokoban_wire::{Cell, Visibility};

use crate::fields::Hiding;

/// An upload or an import as it was sent, with nothing checked yet.
#[derive(Default, Serialize)]
pub(crate) struct Submission {
    #[serde(skip)]
    pub(crate) file: Bytes,
    pub(crate) covered_storages: Vec<Cell>,
    pub(crate) title: Option<String>,
    pub(crate) designer: Option<String>,
    pub(crate) description: Option<String>,
    /// A revision inherits tags that are left out, but not an empty list.
    pub(crate) tags: Option<Vec<String>>,
    pub(crate) solution: Option<String>,
    pub(crate) visibility: Option<Visibility>,
    /// Its time is checked, and in UTC.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) solution_hidden_until: Hiding,
}

impl Submission {
    /// Whether anything came with the file.
    fn has_fields(&self) -> bool {
        let texts = [
            &self.title,
            &self.designer,
            &self.description,
            &self.solution,
        ];
        texts.iter().any(|text| text.is_some())
            || self.tags.as_ref().is_some_and(|tags| !tags.is_empty())
            || self.visibility.is_some()
            || self.solution_hidden_until.is_some()
            || !self.covered_storages.is_empty()
    }
}
