//! Uploading a whole collection.

use std::time::Duration;

use serde_json::{Value, json};

use crate::attempts::new_key;
use crate::browse::with_query;
use crate::keys::Subject;
use crate::{Client, Error, Import};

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

    /// Brings the user's collection `id` in line with a file. Unchanged levels keep their maps, and a
    /// changed one becomes a revision.
    pub fn update_collection(
        &self,
        id: u64,
        file: &[u8],
        title: Option<&str>,
        designer: Option<&str>,
    ) -> Result<Import, Error> {
        // An older service would ignore the id, and make a second collection.
        if !self.can_update_collection(id)? {
            return Err(self.too_old_to("update a collection"));
        }
        let options =
            json!({"collection": id, "exact": true, "title": title, "designer": designer});
        self.send_import(file, &options)
    }

    fn send_import(&self, file: &[u8], options: &Value) -> Result<Import, Error> {
        let mut options = options.clone();
        // An update keeps the collection's visibility.
        if options["collection"].is_null() {
            self.ensure_it_keeps(self.new_visibility)?;
            options["visibility"] = json!(self.new_visibility);
        }
        let route = with_query("/imports", &options);
        let body = ("application/octet-stream", file);
        let reply = self.post_keyed(&route, body, &new_key(), self.timeout + FILE_TIME)?;
        let mut import: Import = reply.json()?;
        import.sent = Some(reply.verbatim()?);
        if let Some(id) = import.collection_id {
            self.learn_key(Subject::Collection(id), import.share_key.as_deref());
        }
        Ok(import)
    }
}
