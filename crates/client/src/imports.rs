//! Uploading a whole collection.

use std::time::Duration;

use serde_json::{Value, json};
use ureq::http::Method;

use crate::browse::with_query;
use crate::{Client, Collection, Error, Import};

/// The largest file that a service imports.
pub const MAX_IMPORT_BYTES: usize = 8 << 20;

/// Sending and storing thousands of levels outlasts the usual timeout.
pub(crate) const FILE_TIME: Duration = Duration::from_secs(300);

impl Client {
    /// Stores every level of a file that XOP can hold, as a collection. It needs a login.
    pub fn import(&self, file: &[u8], title: Option<&str>) -> Result<Import, Error> {
        self.send_import(file, &json!({"title": title}))
    }

    /// Stores every valid level of a file cell for cell, as a collection. It needs a login. An older
    /// service treats this as [`Client::import`], and reports each level that it skips or changes.
    pub fn import_exactly(
        &self,
        file: &[u8],
        title: Option<&str>,
        designer: Option<&str>,
    ) -> Result<Import, Error> {
        let options = json!({"exact": true, "title": title, "designer": designer});
        self.send_import(file, &options)
    }

    fn send_import(&self, file: &[u8], options: &Value) -> Result<Import, Error> {
        let route = with_query("/imports", options);
        let body = Some(("application/octet-stream", file));
        let reply = self.send(Method::POST, &route, body, self.timeout + FILE_TIME)?;
        let mut import: Import = reply.json()?;
        import.sent = Some(reply.verbatim()?);
        Ok(import)
    }

    /// One stored collection.
    pub fn collection(&self, id: u64) -> Result<Collection, Error> {
        self.get(&format!("/collections/{id}"))?.json()
    }

    /// The address of a collection's web page.
    pub fn collection_page(&self, id: u64) -> String {
        format!("{}/collections/{id}", self.server())
    }
}
