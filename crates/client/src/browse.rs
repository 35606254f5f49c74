//! Finding maps.

use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use serde_json::value::RawValue;

use crate::{Client, Error, Map, Status};

/// Part of a list.
#[derive(Clone, Debug, Deserialize)]
#[non_exhaustive]
pub struct Page<T> {
    /// In the list's order.
    pub items: Vec<T>,
    /// Gives the next part, if there is one.
    pub next_cursor: Option<String>,
}

/// Which maps to list. The default is all of them, newest first.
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
}

/// The order of a list of maps.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Sort {
    #[default]
    Newest,
    Top,
    Popular,
    Easiest,
    Hardest,
}

impl Client {
    /// One page of the maps that match. Even an empty page may have a next one.
    pub fn search(&self, search: &Search) -> Result<Page<Map>, Error> {
        let reply = self.get(&format!("/maps{}", query(search)))?;
        let mut page: Page<Map> = reply.json()?;
        let sent: Page<Box<RawValue>> = reply.verbatim()?;
        for (map, sent) in page.items.iter_mut().zip(sent.items) {
            map.sent = Some(sent);
        }
        Ok(page)
    }
}

/// `?name=value&...` for the fields that are set and not empty.
pub(crate) fn query(fields: &impl Serialize) -> String {
    let fields = serde_json::to_value(fields).expect("queries are plain data");
    let pairs = fields.as_object().into_iter().flatten();
    let pairs = pairs.filter_map(|(name, value)| {
        let text = match value {
            Value::Null => return None,
            Value::String(text) => Some(text.clone()).filter(|text| !text.is_empty())?,
            other => other.to_string(),
        };
        Some(format!(
            "{name}={}",
            utf8_percent_encode(&text, NON_ALPHANUMERIC)
        ))
    });
    let separators = std::iter::once('?').chain(std::iter::repeat('&'));
    separators
        .zip(pairs)
        .map(|(separator, pair)| format!("{separator}{pair}"))
        .collect()
}
