//! Uploading and fetching maps.

use std::fmt;
use std::thread::sleep;
use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};
use serde_json::value::{RawValue, to_raw_value};
use sokoban_engine::Level;
use ureq::http::Method;

use crate::reply::{Fields, Reply};
use crate::{Client, Error, Finding};

/// The longest that the service holds a reply.
const MAX_HOLD: Duration = Duration::from_secs(30);

/// Keeps the polling of a service that holds no reply from becoming a flood.
const MIN_POLL_INTERVAL: Duration = Duration::from_millis(500);

/// A stored map.
#[derive(Clone, Debug, Deserialize, Serialize)]
#[non_exhaustive]
#[allow(missing_docs)]
pub struct Map {
    pub id: u64,
    pub title: String,
    #[serde(default)]
    pub description: String,
    #[serde(default)]
    pub tags: Vec<String>,
    pub author: Option<String>,
    /// XOP text.
    pub grid: String,
    pub width: usize,
    pub height: usize,
    pub boxes: usize,
    #[serde(default)]
    pub warnings: Vec<Finding>,
    pub verification: Verification,
    pub difficulty: Option<Difficulty>,
    #[serde(default)]
    pub rating: Rating,
    #[serde(default)]
    pub created_at: String,
    /// Given once, in the reply to an upload without a login.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub edit_token: Option<String>,
    #[serde(skip)]
    pub(crate) sent: Option<Box<RawValue>>,
}

impl Map {
    /// The service's own JSON, with every field and no character replaced, so not safe to print as
    /// it is. A saved copy has none.
    pub fn as_sent(&self) -> Option<&str> {
        self.sent.as_deref().map(RawValue::get)
    }

    fn sent_fields(&self) -> Option<Fields> {
        serde_json::from_str(self.as_sent()?).ok()
    }

    fn update_sent(&mut self, news: Fields) {
        if let Some(mut fields) = self.sent_fields() {
            fields.extend(news);
            self.sent = to_raw_value(&fields).ok();
        }
    }
}

/// What the service knows about whether a map can be won.
#[derive(Clone, Debug, Deserialize, Serialize)]
#[non_exhaustive]
#[allow(missing_docs)]
pub struct Verification {
    pub status: Status,
    pub pushes: Option<usize>,
    pub moves: Option<usize>,
    pub optimal: Option<bool>,
    pub proved_by: Option<String>,
    pub reason: Option<String>,
}

/// How far verification has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Status {
    Queued,
    Running,
    Solvable,
    Unsolvable,
    /// The budget ran out, or a newer service used a word that this release does not know.
    #[serde(other)]
    Unknown,
}

impl Status {
    /// Whether the verdict is still to come.
    pub fn is_pending(self) -> bool {
        matches!(self, Self::Queued | Self::Running)
    }
}

impl fmt::Display for Status {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

/// How hard a map is.
#[derive(Clone, Debug, Deserialize, Serialize)]
#[non_exhaustive]
pub struct Difficulty {
    /// From 0 to 100.
    pub score: f64,
    /// The score in a word.
    pub label: String,
}

/// How much players like a map.
#[derive(Clone, Debug, Default, Deserialize, Serialize)]
#[non_exhaustive]
pub struct Rating {
    /// From 1 to 5 stars.
    pub average: Option<f64>,
    /// How many users rated it.
    pub count: u64,
}

/// A map to upload.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
#[allow(missing_docs)]
pub struct NewMap {
    /// XOP text.
    pub grid: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub title: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub description: Option<String>,
    pub tags: Vec<String>,
    /// LURD text that proves the map solvable.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub solution: Option<String>,
}

impl NewMap {
    /// An upload of this XOP text and nothing else.
    pub fn new(grid: impl Into<String>) -> Self {
        Self {
            grid: grid.into(),
            ..Self::default()
        }
    }
}

impl Client {
    /// Stores a map. Its verification may still be pending. An edit token is kept.
    pub fn upload(&self, map: &NewMap) -> Result<Map, Error> {
        let map = self.send_json(Method::POST, "/maps", map)?.map()?;
        self.keep_edit_token(&map);
        Ok(map)
    }

    /// One stored map.
    pub fn map(&self, id: u64) -> Result<Map, Error> {
        let reply = self.get(&format!("/maps/{id}"));
        reply.map_err(|error| self.about_map(id, error))?.map()
    }

    /// One stored map, and its grid validated.
    pub fn playable_map(&self, id: u64) -> Result<(Map, Level), Error> {
        let map = self.map(id)?;
        let level = Level::from_xop(&map.grid).map_err(Error::InvalidMap)?;
        Ok((map, level))
    }

    /// Brings a map's verification and difficulty up to date, as soon as it has a verdict or once
    /// `patience` has run out.
    pub fn await_verdict(&self, map: &mut Map, patience: Duration) -> Result<(), Error> {
        let reply = self.verification_reply(map.id, patience)?;
        map.verification = reply.json()?;
        map.update_sent([("verification".to_owned(), reply.verbatim()?)].into());
        if map.verification.status == Status::Solvable {
            let rated = self.map(map.id)?;
            let mut news = rated.sent_fields().unwrap_or_default();
            news.retain(|name, _| name == "difficulty");
            map.update_sent(news);
            map.difficulty = rated.difficulty;
        }
        Ok(())
    }

    fn verification_reply(&self, id: u64, patience: Duration) -> Result<Reply<'_>, Error> {
        let start = Instant::now();
        loop {
            let asked = Instant::now();
            let hold = patience.saturating_sub(start.elapsed()).min(MAX_HOLD);
            let seconds = hold.as_millis().div_ceil(1000);
            let reply = self.get_held(&format!("/maps/{id}/verification?wait={seconds}"), hold);
            let reply = reply.map_err(|error| self.about_map(id, error))?;
            let verification: Verification = reply.json()?;
            if !verification.status.is_pending() || start.elapsed() >= patience {
                return Ok(reply);
            }
            sleep(MIN_POLL_INTERVAL.saturating_sub(asked.elapsed()));
        }
    }

    /// The address of a map's web page.
    pub fn map_page(&self, id: u64) -> String {
        format!("{}/maps/{id}", self.server())
    }

    pub(crate) fn about_map(&self, id: u64, error: Error) -> Error {
        if error.is_not_found() {
            let server = self.server().to_owned();
            Error::UnknownMap { server, id }
        } else {
            error
        }
    }
}
