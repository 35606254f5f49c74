//! Leading from a map that its owner has revised to the new one.

use std::thread;

use sokoban_client::Map;

use super::service_of;
use crate::app::Context;
use crate::background::Task;
use crate::library::{Choice, Puzzle};
use crate::screens::Purpose;
use crate::screens::play::leave_level;
use crate::settings::Command;
use crate::ui::Menu;
use crate::unsent::Outbox;

/// The newest revision of the map in play, once the service has said that there is one.
pub(crate) struct Revision {
    fetch: Task<Option<(Map, Option<Puzzle>)>>,
    newest: Option<Puzzle>,
}

impl Revision {
    /// Fetches the map, which also saves it for when the service is down. If the service answers,
    /// the wins that are waiting for it are sent.
    pub(crate) fn look_for(puzzle: &Puzzle, cx: &Context) -> Self {
        let fetch = service_of(puzzle, cx).map_or_else(Task::idle, |(client, id)| {
            Task::spawn(move |_| {
                let playable = client.map_to_play(id)?;
                if playable.notice.is_some() {
                    return Ok(None);
                }
                let outbox = Outbox::of(&client);
                thread::Builder::new().spawn(move || outbox.resend())?;
                let newest = client.newest_revision(&playable.map)?;
                let newest = newest.and_then(|map| Puzzle::online(&map, client.server()));
                Ok(Some((playable.map, newest)))
            })
        });
        let newest = None;
        Self { fetch, newest }
    }

    /// The map in play as the service has it now, once.
    pub(crate) fn receive(&mut self) -> Option<Map> {
        let map;
        (map, self.newest) = self.fetch.take()?.ok()??;
        Some(map)
    }

    /// What to tell the player, if there is a revision.
    pub(crate) fn notice(&self, cx: &Context) -> Option<String> {
        self.newest.as_ref()?;
        let key = cx.keys.keys(Command::Pause).next();
        let key = key.map(|key| format!(" ({key})")).unwrap_or_default();
        Some(format!(
            "This map has been revised. The pause menu{key} leads to the new one."
        ))
    }

    /// Adds the item that plays the revision, if there is one, to a dialog over the level.
    pub(crate) fn offered_in(&self, menu: Menu) -> Menu {
        let Some(puzzle) = self.newest.clone() else {
            return menu;
        };
        menu.item("Play the revised map", move |cx| {
            Ok(leave_level().and(Purpose::Play.open(Choice::single(puzzle.clone()), cx)))
        })
    }
}
