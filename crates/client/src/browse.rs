//! Finding maps.

use serde::{Serialize, Serializer};
use serde_json::value::RawValue;
use url::form_urlencoded;

use crate::{Client, Error, Map, Page, Sort, Status};

/// Which maps to list. The default is all that XOP can write, newest first.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
#[allow(missing_docs)]
pub struct Search {
    /// Words to find.
    pub q: Option<String>,
    pub status: Option<Status>,
    pub author: Option<String>,
    pub tag: Option<String>,
    pub min_difficulty: Option<f64>,
    pub max_difficulty: Option<f64>,
    pub min_rating: Option<f64>,
    pub sort: Sort,
    /// The most maps on a page, up to 100.
    pub limit: Option<usize>,
    /// The `next_cursor` of the page before, from the same search.
    pub cursor: Option<String>,
    /// Whether to list maps with covered storage locations too. Play those by [`Map::level`].
    #[serde(serialize_with = "any_if_set")]
    pub covered: bool,
}

fn any_if_set<S: Serializer>(is_set: &bool, serializer: S) -> Result<S::Ok, S::Error> {
    is_set.then_some("any").serialize(serializer)
}

impl Client {
    /// One page of the maps that match. Even an empty page may have a next one.
    pub fn search(&self, search: &Search) -> Result<Page<Map>, Error> {
        let get = |search: &Search| self.get(&with_query("/maps", search));
        let reply = match get(search) {
            Err(error) if search.covered && predates_covered_maps(&error) => get(&Search {
                covered: false,
                ..search.clone()
            }),
            reply => reply,
        }?;
        let mut page: Page<Map> = reply.json()?;
        let sent: Page<Box<RawValue>> = reply.verbatim()?;
        for (map, sent) in page.items.iter_mut().zip(sent.items) {
            map.sent = Some(sent);
        }
        Ok(page)
    }

    pub(crate) fn stores_covered_maps(&self) -> Result<bool, Error> {
        match self.get("/maps?covered=any&limit=1") {
            Err(error) if predates_covered_maps(&error) => Ok(false),
            reply => reply.map(|_| true),
        }
    }
}

/// A service refuses a filter that it does not know, and names it.
fn predates_covered_maps(error: &Error) -> bool {
    let detail = error.problem().and_then(|problem| problem.detail.as_ref());
    detail.is_some_and(|detail| detail.contains("unknown field `covered`"))
}

/// `route?name=value&...`, with the fields that are set and not empty.
pub(crate) fn with_query(route: &str, fields: &impl Serialize) -> String {
    let fields = serde_json::to_value(fields).expect("queries are plain data");
    let mut query = form_urlencoded::Serializer::new(String::new());
    for (name, value) in fields.as_object().into_iter().flatten() {
        if !value.is_null() && value != "" {
            query.append_pair(name, value.as_str().unwrap_or(&value.to_string()));
        }
    }
    format!("{route}?{}", query.finish())
}
