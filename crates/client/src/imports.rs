//! Uploading a whole collection.

use std::time::Duration;

use serde::{Deserialize, Serialize};
use serde_json::json;
use serde_json::value::RawValue;
use ureq::http::Method;

use crate::browse::query;
use crate::{Client, Error};

/// The largest file that a service imports.
pub const MAX_IMPORT_BYTES: usize = 8 << 20;

/// Sending and storing thousands of levels outlasts the usual timeout.
const IMPORT_TIME: Duration = Duration::from_secs(300);

/// What became of each level of a file.
#[derive(Clone, Debug, Deserialize, Serialize)]
#[non_exhaustive]
#[allow(missing_docs)]
pub struct Import {
    /// `None` if no level could be stored.
    pub collection_id: Option<u64>,
    pub imported: Vec<Imported>,
    pub skipped: Vec<Skipped>,
    #[serde(skip)]
    sent: Option<Box<RawValue>>,
}

impl Import {
    /// The service's own JSON, as [`Map::as_sent`](crate::Map::as_sent) gives it.
    pub fn as_sent(&self) -> Option<&str> {
        self.sent.as_deref().map(RawValue::get)
    }
}

/// A level that is now a stored map.
#[derive(Clone, Debug, Deserialize, Serialize)]
#[non_exhaustive]
#[allow(missing_docs)]
pub struct Imported {
    /// Its number in the file.
    pub level: usize,
    pub id: u64,
    pub title: Option<String>,
    /// What had to change, if anything.
    pub note: Option<String>,
}

/// A level that was not stored.
#[derive(Clone, Debug, Deserialize, Serialize)]
#[non_exhaustive]
#[allow(missing_docs)]
pub struct Skipped {
    /// Its number in the file.
    pub level: usize,
    pub title: Option<String>,
    pub code: String,
    pub reason: String,
    /// The stored map that it duplicates.
    pub existing_id: Option<u64>,
}

impl Client {
    /// Stores every level of a file that XOP can hold, as a collection. It needs a login.
    pub fn import(&self, file: &[u8], title: Option<&str>) -> Result<Import, Error> {
        let route = format!("/imports{}", query(&json!({"title": title})));
        let (kind, timeout) = (Some("application/octet-stream"), self.timeout + IMPORT_TIME);
        let reply = self.send(Method::POST, &route, kind, file, timeout)?;
        let import: Import = reply.json()?;
        let sent = Some(reply.verbatim()?);
        Ok(Import { sent, ..import })
    }

    /// The address of a collection's web page.
    pub fn collection_page(&self, id: u64) -> String {
        format!("{}/collections/{id}", self.server())
    }
}
