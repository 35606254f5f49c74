//! Which share key goes with a request for a map or a collection.
//!
//! The key of what has been played is kept on disk, so that a later run can send a win that was
//! left waiting, and fetch the map again.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, PoisonError};

use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use serde::{Deserialize, Serialize};

use crate::link::key_in;
use crate::{Client, Collection, Map};

const OF_MAPS: &str = "share-keys/maps";
const OF_COLLECTIONS: &str = "share-keys/collections";

/// What a key opens.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Subject {
    Map(u64),
    Collection(u64),
}

impl Subject {
    pub(crate) fn path(self) -> String {
        match self {
            Self::Map(id) => format!("/maps/{id}"),
            Self::Collection(id) => format!("/collections/{id}"),
        }
    }

    fn of_route(route: &str) -> Option<Self> {
        let mut parts = route.split(['/', '?']).skip(1);
        match (parts.next()?, parts.next()?.parse().ok()?) {
            ("maps", id) => Some(Self::Map(id)),
            ("collections", id) => Some(Self::Collection(id)),
            _ => None,
        }
    }
}

#[derive(Clone, Default)]
pub(crate) struct Keys {
    /// From the user.
    pub(crate) given: Option<String>,
    /// What the service has told the owner, shared between clones. `None` is for a public one.
    told: Arc<Mutex<HashMap<Subject, Option<String>>>>,
}

#[derive(Deserialize, Serialize)]
struct KeptCollection {
    key: String,
    map_ids: Vec<u64>,
}

impl Client {
    /// Opens private maps and collections with a share key, or with the key in a share link.
    /// `None` changes nothing.
    #[must_use]
    pub fn with_key(mut self, key: Option<&str>) -> Self {
        if let Some(key) = key.map(str::trim).filter(|key| !key.is_empty()) {
            self.keys.given = Some(key_in(key).unwrap_or_else(|| key.to_owned()));
        }
        self
    }

    /// Leaves only the keys that are kept on this machine, for maps that the user has not just named.
    #[must_use]
    pub fn without_key(mut self) -> Self {
        self.keys.given = None;
        self
    }

    /// The share key that goes with requests for this map.
    pub fn key_of_map(&self, id: u64) -> Option<String> {
        self.key_of(Subject::Map(id))
    }

    pub(crate) fn key_of(&self, subject: Subject) -> Option<String> {
        let told = self.keys.told.lock();
        let told = told
            .unwrap_or_else(PoisonError::into_inner)
            .get(&subject)
            .cloned();
        told.unwrap_or_else(|| self.keys.given.clone().or_else(|| self.kept_key(subject)))
    }

    /// As [`Client::key_of`], fit for an address or a shell command.
    pub(crate) fn escaped_key_of(&self, subject: Subject) -> Option<String> {
        self.key_of(subject).as_deref().map(escape)
    }

    /// Notes what a reply to the owner says of the key.
    pub(crate) fn learn_key(&self, subject: Subject, key: Option<&str>) {
        let mut told = self
            .keys
            .told
            .lock()
            .unwrap_or_else(PoisonError::into_inner);
        told.insert(subject, key.map(str::to_owned));
    }

    /// The route or the page's path, with the key that it needs.
    pub(crate) fn keyed(&self, route: &str) -> String {
        let key = match Subject::of_route(route) {
            Some(subject) => self.key_of(subject),
            None if route.starts_with("/solutions") => self.keys.given.clone(),
            None => None,
        };
        let joint = if route.contains('?') { '&' } else { '?' };
        match key {
            Some(key) => format!("{route}{joint}key={}", escape(&key)),
            None => route.to_owned(),
        }
    }

    /// Keeps the key that has just opened a map. Failing to must not stop the game.
    pub(crate) fn keep_key_of_map(&self, map: &Map) {
        let key = map.share_key.clone().or_else(|| self.keys.given.clone());
        let item = format!("{OF_MAPS}/{}", map.id);
        let _ = match key {
            _ if !map.visibility.is_private() => self.data.remove(&item),
            Some(key) => self.data.save(&item, key),
            None => Ok(()),
        };
    }

    /// Keeps the key that has just opened a collection, for it and for its maps.
    pub fn keep_key_of_collection(&self, collection: &Collection) {
        let id = collection.id;
        let key = collection.share_key.clone();
        let key = key.or_else(|| self.key_of(Subject::Collection(id)));
        let Some(key) = key.filter(|_| collection.visibility.is_private()) else {
            return;
        };
        let map_ids = collection.map_ids.clone();
        // A map's own key comes first, but may have been replaced.
        let with_own_key = self.data.ids(OF_MAPS);
        for id in map_ids.iter().filter(|id| with_own_key.contains(id)) {
            let _ = self.data.save(&format!("{OF_MAPS}/{id}"), &key);
        }
        let kept = KeptCollection { key, map_ids };
        let _ = self.data.save(&format!("{OF_COLLECTIONS}/{id}"), kept);
    }

    fn kept_key(&self, subject: Subject) -> Option<String> {
        let collection = |id| -> Option<KeptCollection> {
            self.data.load(&format!("{OF_COLLECTIONS}/{id}")).ok()?
        };
        match subject {
            Subject::Collection(id) => collection(id).map(|kept| kept.key),
            Subject::Map(id) => {
                let own = self.data.load(&format!("{OF_MAPS}/{id}")).ok().flatten();
                own.or_else(|| {
                    let newest_first = self.data.ids(OF_COLLECTIONS).into_iter().rev();
                    let mut kept = newest_first.filter_map(collection);
                    Some(kept.find(|kept| kept.map_ids.contains(&id))?.key)
                })
            }
        }
    }
}

fn escape(key: &str) -> String {
    utf8_percent_encode(key, NON_ALPHANUMERIC).to_string()
}
