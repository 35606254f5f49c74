//! Finding and fetching collections.

use std::collections::HashSet;

use serde::de::DeserializeOwned;
use serde_json::json;

use crate::browse::with_query;
use crate::imports::FILE_TIME;
use crate::keys::Subject;
use crate::reply::Fields;
use crate::{Client, Collection, Error, Map, Page};

/// The most items that the service gives on a page.
const LARGEST_PAGE: usize = 100;

impl Client {
    /// A page of up to `limit` collections that have all of `words`, the newest first.
    pub fn collections(
        &self,
        words: &str,
        limit: usize,
        cursor: Option<&str>,
    ) -> Result<Page<Collection>, Error> {
        let query = json!({"q": words.trim(), "limit": limit.min(LARGEST_PAGE), "cursor": cursor});
        let reply = self.get(&with_query("/collections", &query))?;
        let sent: Page<Fields> = reply.verbatim()?;
        if !words.trim().is_empty() && sent.items.iter().any(is_from_an_older_service) {
            return Err(self.too_old_to("search collections"));
        }
        reply.json()
    }

    pub(crate) fn can_update_collection(&self, id: u64) -> Result<bool, Error> {
        let sent = self.get(&format!("/collections/{id}"))?.verbatim()?;
        Ok(!is_from_an_older_service(&sent))
    }

    /// One stored collection.
    pub fn collection(&self, id: u64) -> Result<Collection, Error> {
        let mut reply = self.get(&format!("/collections/{id}"));
        if let Err(Error::Refused(problem)) = &mut reply
            && let ("not_found", Some(detail)) = (&*problem.code, &mut problem.detail)
        {
            *detail += ". Check the id, and the share link or --key if it is private";
        }
        reply?.json()
    }

    /// Every map of a collection, in order.
    pub fn collection_maps(&self, id: u64) -> Result<Vec<Map>, Error> {
        self.whole_list(&format!("/collections/{id}/maps"))
    }

    pub(crate) fn whole_list<T: DeserializeOwned>(&self, route: &str) -> Result<Vec<T>, Error> {
        let (mut items, mut cursor, mut followed) = (Vec::new(), None, HashSet::new());
        loop {
            let query = json!({"limit": LARGEST_PAGE, "cursor": cursor});
            let page: Page<T> = self.get(&with_query(route, &query))?.json()?;
            items.extend(page.items);
            cursor = page.next_cursor;
            if cursor.is_none() {
                return Ok(items);
            }
            if !followed.insert(cursor.clone()) {
                return Err(self.not_sokoban("its pages go round in a circle"));
            }
        }
    }

    /// A collection as the text of one file. `format` is `sok`, `xsb`, `slc` or `xop`.
    pub fn export_collection(&self, id: u64, format: &str) -> Result<String, Error> {
        let route = format!("/collections/{id}/export");
        let route = with_query(&route, &json!({"format": format}));
        self.get_held(&route, FILE_TIME)?.file()
    }

    /// The address of a collection's web page.
    pub fn collection_page(&self, id: u64) -> String {
        self.page_of(Subject::Collection(id))
    }
}

/// A service that cannot search or update collections ignores the request to, so only this field,
/// which came with those abilities, tells it apart.
fn is_from_an_older_service(collection: &Fields) -> bool {
    !collection.contains_key("visibility")
}
