//! Saved copies of played maps, for when the service is down.

use std::time::Duration;

use sokoban_engine::Level;
use sokoban_program::offline_notice;

use crate::{Client, Error, Map};

const PLAIN_MAPS: &str = "maps";

/// Release 0.1.0 reads only [`PLAIN_MAPS`], and would take a covered map's `grid` for the puzzle.
const COVERED_MAPS: &str = "covered-maps";

/// How long to wait for the service when there is a saved copy to play instead.
const TIMEOUT_WITH_A_COPY: Duration = Duration::from_secs(3);

/// A map that is ready to play.
#[derive(Clone, Debug)]
#[non_exhaustive]
#[allow(missing_docs)]
pub struct Playable {
    pub map: Map,
    pub level: Level,
    /// Set if this is the saved copy: a sentence to show the player.
    pub notice: Option<String>,
}

impl Client {
    /// Fetches a map and saves a copy, or gives that copy while the service is unavailable.
    pub fn map_to_play(&self, id: u64) -> Result<Playable, Error> {
        let copy = self.saved_map(id);
        let fetched = match copy {
            Some(_) => self
                .clone()
                .with_timeout(self.timeout.min(TIMEOUT_WITH_A_COPY))
                .playable_map(id),
            None => self.playable_map(id),
        };
        let ((map, level), notice) = match (fetched, copy) {
            (Ok((map, level)), _) => {
                self.save_map(id, &map);
                self.keep_key_of_map(&map);
                ((map, level), None)
            }
            (Err(error @ Error::UnknownMap { .. }), _) => {
                self.drop_saved_map(id);
                return Err(error);
            }
            (Err(error), Some(copy)) if allows_copy(&error) => {
                let is_down = matches!(error, Error::Down { .. } | Error::Slow { .. });
                (copy, Some(offline_notice((!is_down).then_some(error))))
            }
            (Err(error), _) => return Err(error),
        };
        Ok(Playable { map, level, notice })
    }

    /// The maps that can be played while this service is down, by id.
    pub fn saved_maps(&self) -> Vec<Map> {
        let mut ids = self.cache.ids(PLAIN_MAPS);
        ids.extend(self.cache.ids(COVERED_MAPS));
        let copies = ids.into_iter().filter_map(|id| self.saved_map(id));
        copies.map(|(map, _)| map).collect()
    }

    /// The map as it was when it was last fetched to play.
    pub fn saved_copy(&self, id: u64) -> Option<Map> {
        self.saved_map(id).map(|(map, _)| map)
    }

    /// A cache that cannot be written must not stop the game.
    fn save_map(&self, id: u64, map: &Map) {
        let (folder, other) = if map.covered_storages.is_empty() {
            (PLAIN_MAPS, COVERED_MAPS)
        } else {
            (COVERED_MAPS, PLAIN_MAPS)
        };
        let _ = self.cache.save(&item(folder, id), map);
        let _ = self.cache.remove(&item(other, id));
    }

    /// `None` for a damaged copy too.
    fn saved_map(&self, id: u64) -> Option<(Map, Level)> {
        let load = |folder| self.cache.load::<Map>(&item(folder, id)).ok()?;
        let map = load(COVERED_MAPS).or_else(|| load(PLAIN_MAPS))?;
        let level = map.level().ok()?;
        Some((map, level))
    }

    pub(crate) fn drop_saved_map(&self, id: u64) {
        for folder in [PLAIN_MAPS, COVERED_MAPS] {
            let _ = self.cache.remove(&item(folder, id));
        }
    }
}

/// Whether something other than the service may have answered. A reply that looks like another
/// site's counts too, since the copy shows that this address was the service.
fn allows_copy(error: &Error) -> bool {
    match error {
        Error::NotSokoban { .. } | Error::Tls { .. } => true,
        Error::Refused(problem) if matches!(problem.status, 404 | 407 | 408 | 413) => true,
        _ => error.is_unavailable(),
    }
}

fn item(folder: &str, id: u64) -> String {
    format!("{folder}/{id}")
}
