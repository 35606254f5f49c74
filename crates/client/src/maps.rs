//! Uploading and fetching maps.

use std::thread::sleep;
use std::time::{Duration, Instant};

use serde_json::value::to_raw_value;
use sokoban_engine::Level;
use sokoban_wire::SolvedIds;

use crate::keys::Subject;
use crate::reply::{Fields, Reply};
use crate::{Client, Error, Map, NewMap, Status, Unplayable, Verification};

/// The longest that the service holds a reply.
const MAX_HOLD: Duration = Duration::from_secs(30);

/// The least time between two requests for a verdict, if the service answers them at once.
const MIN_POLL_INTERVAL: Duration = Duration::from_millis(500);

impl Client {
    /// Stores a map. Its verification may still be pending. An edit token is kept. If the reply is
    /// lost, the same call gets it later.
    pub fn upload(&self, map: &NewMap) -> Result<Map, Error> {
        // An older service would ignore the list, and might store another puzzle.
        if !map.covered_storages.is_empty() && !self.stores_covered_maps()? {
            let server = self.server().to_owned();
            return Err(Error::NoCoveredMaps { server });
        }
        let mut map = map.clone();
        map.visibility = map.visibility.or(self.new_visibility);
        self.ensure_it_keeps(map.visibility)?;
        let body = serde_json::to_vec(&map).expect("request bodies are plain data");
        self.post_map("/maps", &puzzle_of(&map), &body)
    }

    /// As [`Client::upload`], for a new version of the user's map `id`. It inherits the details that
    /// `map` leaves out, and takes the old map's place in the lists.
    pub fn revise(&self, id: u64, map: &NewMap) -> Result<Map, Error> {
        let body = serde_json::to_vec(map).expect("request bodies are plain data");
        let route = format!("/maps/{id}/revisions");
        self.as_owner(id, |owner| {
            match owner.post_map(&route, &puzzle_of(map), &body) {
                // If the map is there, it is the route that is missing.
                Err(error) if error.is_not_found() => {
                    owner.map(id)?;
                    Err(self.too_old_to("revise a map"))
                }
                revised => revised,
            }
        })
    }

    /// One stored map.
    pub fn map(&self, id: u64) -> Result<Map, Error> {
        let reply = self.get(&format!("/maps/{id}"));
        reply
            .map_err(|error| self.name_unknown_map(id, error))?
            .map()
    }

    /// One stored map, and its level exactly as it was drawn.
    pub fn playable_map(&self, id: u64) -> Result<(Map, Level), Error> {
        let map = self.map(id)?;
        let level = map.level().map_err(|error| match error {
            Unplayable::Invalid(error) => Error::InvalidMap(error),
            Unplayable::NotCovered(error) => self.not_sokoban(&error.to_string()),
        })?;
        Ok((map, level))
    }

    /// The last in the line of a map's revisions, if it has been revised.
    pub fn newest_revision(&self, map: &Map) -> Result<Option<Map>, Error> {
        // A revision is stored after its original, so a line that turns back is not followed.
        let next = |map: &Map| map.revised_by.filter(|&id| id > map.id);
        let mut newest = None;
        // A revision inherits the key.
        let client = self.clone().with_key(self.key_of_map(map.id).as_deref());
        while let Some(id) = next(newest.as_ref().unwrap_or(map)) {
            let revision = client.map(id)?;
            client.keep_key_of_map(&revision);
            newest = Some(revision);
        }
        Ok(newest)
    }

    /// The ids of the maps on which the account has a record: none without a login.
    pub fn solved_map_ids(&self) -> Result<Vec<u64>, Error> {
        if !self.is_logged_in() {
            return Ok(Vec::new());
        }
        Ok(self.get("/me/solved")?.json::<SolvedIds>()?.map_ids)
    }

    /// Brings a map's verification and difficulty up to date, as soon as it has a verdict or once
    /// `patience` has run out.
    pub fn await_verdict(&self, map: &mut Map, patience: Duration) -> Result<(), Error> {
        let reply = self.verification_reply(map.id, patience)?;
        map.verification = reply.json()?;
        update_sent(map, [("verification".to_owned(), reply.verbatim()?)].into());
        if map.verification.status == Status::Solvable {
            let rated = self.map(map.id)?;
            let mut fields = sent_fields(&rated).unwrap_or_default();
            fields.retain(|name, _| name == "difficulty");
            update_sent(map, fields);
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
            let reply = reply.map_err(|error| self.name_unknown_map(id, error))?;
            let verification: Verification = reply.json()?;
            if !verification.status.is_pending() || start.elapsed() >= patience {
                return Ok(reply);
            }
            sleep(MIN_POLL_INTERVAL.saturating_sub(asked.elapsed()));
        }
    }

    /// The address of a map's web page. With a key for the map, it is the share link.
    pub fn map_page(&self, id: u64) -> String {
        self.page_of(Subject::Map(id))
    }

    /// Turns the service's 404 into [`Error::UnknownMap`].
    pub(crate) fn name_unknown_map(&self, id: u64, error: Error) -> Error {
        if error.is_not_found() {
            let server = self.server().to_owned();
            Error::UnknownMap { server, id }
        } else {
            error
        }
    }
}

fn puzzle_of(map: &NewMap) -> String {
    let level = map.level();
    level.map_or_else(|_| map.grid.clone(), |level| level.puzzle_key())
}

fn sent_fields(map: &Map) -> Option<Fields> {
    serde_json::from_str(map.as_sent()?).ok()
}

/// Keeps [`Map::as_sent`] in step with the fields that a later reply changed.
fn update_sent(map: &mut Map, changed: Fields) {
    if let Some(mut fields) = sent_fields(map) {
        fields.extend(changed);
        map.sent = to_raw_value(&fields).ok();
    }
}
