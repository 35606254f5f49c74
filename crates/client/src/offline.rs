//! Saved copies of played maps, for when the service is down.

use std::time::Duration;

use sokoban_engine::Level;

use crate::{Client, Error, Map};

const MAPS: &str = "maps";

/// With a copy at hand, a player need not sit out the whole timeout.
const PATIENCE_WITH_A_COPY: Duration = Duration::from_secs(3);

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
                .with_timeout(self.timeout.min(PATIENCE_WITH_A_COPY))
                .playable_map(id),
            None => self.playable_map(id),
        };
        match (fetched, copy) {
            (Ok((map, level)), _) => {
                // A cache that cannot be written must not stop the game.
                let _ = self.cache.save(&item(id), &map);
                Ok(Playable {
                    map,
                    level,
                    notice: None,
                })
            }
            (Err(error), Some((map, level))) if error.is_unavailable() => {
                let notice = "The service is down: playing your saved copy, offline".to_owned();
                Ok(Playable {
                    map,
                    level,
                    notice: Some(notice),
                })
            }
            (Err(error), _) => {
                if matches!(error, Error::UnknownMap { .. }) {
                    self.drop_saved_map(id);
                }
                Err(error)
            }
        }
    }

    /// The maps that can be played while this service is down, by id.
    pub fn saved_maps(&self) -> Vec<Map> {
        let ids = self.cache.ids(MAPS).into_iter();
        ids.filter_map(|id| Some(self.saved_map(id)?.0)).collect()
    }

    /// A damaged copy is no copy.
    fn saved_map(&self, id: u64) -> Option<(Map, Level)> {
        let map: Map = self.cache.load(&item(id)).ok()??;
        let level = Level::from_xop(&map.grid).ok()?;
        Some((map, level))
    }

    pub(crate) fn drop_saved_map(&self, id: u64) {
        let _ = self.cache.remove(&item(id));
    }
}

fn item(id: u64) -> String {
    format!("{MAPS}/{id}")
}
