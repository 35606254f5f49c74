//! The open rooms, and the task that runs each.

use std::collections::HashMap;
use std::net::IpAddr;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Instant;

use sokoban_duel::protocol::MapText;
use sokoban_duel::{DuelMap, Mode, Seat};
use tokio::sync::Semaphore;
use tokio::sync::mpsc::{self, Receiver, Sender};

use super::room::{Event, Room};
use super::{Fault, fault};
use crate::app::App;
use crate::quota::Quota;

const MAX_ROOMS: usize = 256;
/// Enough for a class behind one address.
const MAX_ROOMS_OF_A_CLIENT: usize = 32;
/// Two for the players, and two for connections that have not sent their hello yet.
const SOCKETS_A_ROOM: usize = 4;
/// How many threads may run the rules and the referee at once.
const REFEREES: usize = 2;
const EVENT_BACKLOG: usize = 16;

const CODE_LENGTH: usize = 5;
/// Without the characters that look alike, and without the vowels that would spell words.
const CODE_ALPHABET: &[u8] = b"23456789BCDFGHJKMNPQRSTVWXYZ";

pub(crate) struct Rooms {
    by_code: Mutex<HashMap<String, Sender<Event>>>,
    rooms: Arc<Quota>,
    pub(crate) sockets: Arc<Quota>,
    referees: Semaphore,
    next_id: AtomicU64,
}

impl Default for Rooms {
    fn default() -> Self {
        Self {
            by_code: Mutex::default(),
            rooms: Quota::new(MAX_ROOMS, MAX_ROOMS_OF_A_CLIENT),
            sockets: Quota::new(
                SOCKETS_A_ROOM * MAX_ROOMS,
                SOCKETS_A_ROOM * MAX_ROOMS_OF_A_CLIENT,
            ),
            referees: Semaphore::new(REFEREES),
            next_id: AtomicU64::new(0),
        }
    }
}

impl Rooms {
    pub(super) fn next_outbox_id(&self) -> u64 {
        self.next_id.fetch_add(1, Ordering::Relaxed)
    }

    pub(super) fn find(&self, code: &str) -> Option<Sender<Event>> {
        let code = code.trim().to_ascii_uppercase();
        self.by_code().get(&code).cloned()
    }

    fn by_code(&self) -> MutexGuard<'_, HashMap<String, Sender<Event>>> {
        self.by_code.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Runs work that may call the solver. Rooms queue for it in turn, so none can starve another.
    async fn referee<T: Send + 'static>(
        &self,
        work: impl FnOnce() -> T + Send + 'static,
    ) -> Result<T, Fault> {
        let _turn = self.referees.acquire().await.map_err(failure)?;
        tokio::task::spawn_blocking(work).await.map_err(failure)
    }

    /// Takes a free code for a room.
    fn reserve(&self, events: Sender<Event>) -> Result<String, Fault> {
        let mut by_code = self.by_code();
        loop {
            let letter = |_| {
                Ok(char::from(
                    CODE_ALPHABET[random_below(CODE_ALPHABET.len())?],
                ))
            };
            let code = (0..CODE_LENGTH)
                .map(letter)
                .collect::<Result<String, _>>()?;
            if !by_code.contains_key(&code) {
                by_code.insert(code.clone(), events);
                return Ok(code);
            }
        }
    }
}

/// Opens a room that nobody has joined yet. It counts against `host`'s share.
pub(super) async fn open(
    app: &App,
    host: Option<IpAddr>,
    mode: Mode,
    map: Option<MapText>,
) -> Result<Sender<Event>, Fault> {
    let permit = app.duels.rooms.take(host, 1).ok_or_else(|| {
        fault(
            "too_many_rooms",
            "too many duels are open. Try again in a few minutes",
        )
    })?;
    let map = match map {
        Some(map) => {
            let checked = app.duels.referee(move || map.checked());
            let shorten = |cause: String| cause.lines().take(2).collect::<Vec<_>>().join(" ");
            checked
                .await?
                .map_err(|cause| fault("unfit_map", shorten(cause.to_string())))?
        }
        None => {
            let mut maps = DuelMap::built_in();
            maps.swap_remove(random_below(maps.len())?)
        }
    };
    let opener = Seat::BOTH[random_below(2)?];
    let (sender, events) = mpsc::channel(EVENT_BACKLOG);
    let code = app.duels.reserve(sender.clone())?;
    let room = Room::new(code.clone(), map, mode, opener, Instant::now());
    let app = app.clone();
    tokio::spawn(async move {
        app.shutdown
            .run_until_cancelled(run(&app, room, events))
            .await;
        app.duels.by_code().remove(&code);
        drop(permit);
    });
    Ok(sender)
}

/// A room whose rules panic is dropped, which ends its connections and no others.
async fn run(app: &App, mut room: Room, mut events: Receiver<Event>) -> Option<()> {
    while !room.is_closed() {
        let event = tokio::time::timeout(room.next_tick(), events.recv()).await;
        // Read before queueing for a referee, so that the wait cannot make a move late.
        let (event, now) = (event.ok().flatten(), Instant::now());
        let advanced = app.duels.referee(move || (room.advance(now, event), room));
        let win;
        (win, room) = advanced.await.ok()?;
        // Before the players hear of it, so that they find it on the leaderboard.
        if let Some((account, mode)) = win
            && let Err(error) = app.store.add_duel_win(account, mode).await
        {
            tracing::error!(%error, "cannot record the win of a duel");
        }
        room.publish();
    }
    Some(())
}

fn random_below(choices: usize) -> Result<usize, Fault> {
    Ok(getrandom::u32().map_err(failure)? as usize % choices)
}

fn failure(cause: impl std::fmt::Display) -> Fault {
    tracing::error!(%cause, "a duel failed");
    fault("internal", "the service failed; its log has the cause")
}
