//! The messages between a player and the service: JSON objects, one to a WebSocket text message.
//! `docs/duels.md` describes them. Both ends ignore fields that they do not know.

use std::time::Duration;

use serde::{Deserialize, Serialize};
use sokoban_engine::{Draft, Level};

use crate::{DuelMap, Mode, Move, Seat, Square, State, UnfitMap};

/// Changes only if the rules or the messages change so that an older peer would go wrong.
pub const VERSION: u32 = 1;
/// The WebSocket's route, under `/api/v1`.
pub const ROUTE: &str = "/duels/socket";
/// The longest message that the service reads.
pub const MAX_MESSAGE_BYTES: usize = 4096;
/// How long a seat is kept for a player who has dropped.
pub const REJOIN_TIME: Duration = Duration::from_secs(60);
/// How often the service pings.
pub const PING_PERIOD: Duration = Duration::from_secs(5);
/// After this long a silence, either end takes the connection for lost.
pub const SILENCE_LIMIT: Duration = Duration::from_secs(15);

/// A player's first message.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Hello {
    /// The player's [`VERSION`].
    pub version: u32,
    /// What the opponent should call a player who is not logged in.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    /// Whether a program makes this seat's moves. Its wins are not recorded.
    #[serde(default)]
    pub computer: bool,
    /// Whether the player reads [`MapText::covered_storages`]. One who does not would see another
    /// board, so the service gives them no seat on a map that has any.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub covered: bool,
    /// Which seat is wanted.
    #[serde(flatten)]
    pub request: Request,
}

impl Hello {
    /// From a person with no name, in this release's version.
    pub fn new(request: Request) -> Self {
        Self {
            version: VERSION,
            name: None,
            computer: false,
            covered: false,
            request,
        }
    }
}

/// The ways to get a seat.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
#[allow(missing_docs)]
pub enum Request {
    /// Open a room, on a built-in map chosen at random unless one is given.
    Host {
        mode: Mode,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        map: Option<MapText>,
    },
    /// Take a room's free seat.
    Join { code: String },
    /// Return to a seat, with the key from its [`Notice::Welcome`].
    Rejoin { code: String, key: String },
}

/// A map as it travels.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct MapText {
    /// Its name.
    #[serde(default)]
    pub title: String,
    /// XOP text.
    pub grid: String,
    /// The storage locations on which a box or the player starts. `grid` shows only the piece.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub covered_storages: Vec<Square>,
}

impl MapText {
    /// The map that a host proposes, checked as [`DuelMap::new`] does.
    pub fn checked(&self) -> Result<DuelMap, UnfitMap> {
        DuelMap::new(&self.title, self.level()?)
    }

    /// The map that the service has accepted, checked as [`DuelMap::trusted`] does.
    pub fn trusted(&self) -> Result<DuelMap, UnfitMap> {
        DuelMap::unsolved(&self.title, self.level()?)
    }

    fn level(&self) -> Result<Level, UnfitMap> {
        let covered: Vec<_> = self.covered_storages.iter().map(|at| at.point()).collect();
        Ok(Draft::from_grid(&self.grid, &covered)?.to_level()?)
    }
}

impl From<&DuelMap> for MapText {
    fn from(map: &DuelMap) -> Self {
        let grid = map.level().draft().to_grid();
        Self {
            title: map.title().to_owned(),
            grid: grid.text,
            covered_storages: grid.covered_storages.into_iter().map(Square::at).collect(),
        }
    }
}

/// What a player sends after the [`Hello`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Command {
    /// Make a move.
    Play(Move),
}

/// Who holds a seat.
#[derive(Clone, Debug, PartialEq, Eq, Default, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Player {
    /// An account's name, or whatever a guest chose.
    pub name: String,
    /// Whether the name is an account's.
    pub logged_in: bool,
    /// Whether a program makes the moves.
    pub computer: bool,
    /// For a player who has dropped, the milliseconds left to rejoin.
    pub rejoin_ms: Option<u32>,
}

/// What the service sends.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
#[allow(missing_docs)]
#[non_exhaustive]
pub enum Notice {
    /// The answer to a good [`Hello`]. `code` names the room, and `key` is the seat's secret.
    Welcome {
        version: u32,
        code: String,
        key: String,
        seat: Seat,
        mode: Mode,
        map: MapText,
    },
    /// The whole duel, from its start on and after every change.
    State {
        players: [Player; 2],
        state: Box<State>,
    },
    /// The last message changed nothing. The connection stays open.
    Refused { code: String, message: String },
    /// The service is closing the connection.
    Error { code: String, message: String },
    /// A message of a later release, to be ignored.
    #[serde(other)]
    Unknown,
}
