//! What both players can see of a duel.

use std::ops::{Index, IndexMut};
use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::{Position, Refusal, Square};

/// The kind of duel.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Mode {
    /// Both play at once.
    Race,
    /// The players take turns to push, or to put walls in each other's way.
    Walls,
}

/// A player, named by the side of the screen that their board is on. It indexes pairs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[allow(missing_docs)]
pub enum Seat {
    Left,
    Right,
}

impl Seat {
    /// Left, then right.
    pub const BOTH: [Self; 2] = [Self::Left, Self::Right];

    /// The opponent.
    pub const fn other(self) -> Self {
        Self::BOTH[self as usize ^ 1]
    }
}

impl<T> Index<Seat> for [T; 2] {
    type Output = T;

    fn index(&self, seat: Seat) -> &T {
        &self[seat as usize]
    }
}

impl<T> IndexMut<Seat> for [T; 2] {
    fn index_mut(&mut self, seat: Seat) -> &mut T {
        &mut self[seat as usize]
    }
}

/// The referee's word on a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "status", rename_all = "snake_case")]
pub enum Outlook {
    /// It can be won.
    Winnable {
        /// The fewest pushes that win.
        pushes: u16,
    },
    /// It cannot be won without taking a push back.
    Dead,
    /// The budget ran out, or the referee was not asked.
    Unknown,
}

impl Outlook {
    /// The fewest pushes that win, if they are known.
    pub fn pushes(self) -> Option<u16> {
        match self {
            Self::Winnable { pushes } => Some(pushes),
            Self::Dead | Self::Unknown => None,
        }
    }
}

/// What a turn of Walls was spent on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "did", rename_all = "snake_case")]
#[allow(missing_docs)]
pub enum Played {
    Push,
    Undo,
    Wall(Square),
    /// The clock ran out.
    Pass,
}

/// One player's part of a duel.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Side {
    /// Their board.
    pub position: Position,
    /// The pushes made and not taken back.
    pub pushes: u32,
    /// The walls that they may still place.
    pub walls_left: u8,
    /// Their chances. A race keeps them unknown.
    pub outlook: Outlook,
    /// Their last turn of Walls.
    pub last: Option<Played>,
}

/// Why a duel ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Cause {
    /// The winner stored every box, or in a draw both did, in as many turns.
    Stored,
    /// The loser gave up.
    Resigned,
    /// The loser left and did not come back.
    Forfeit,
    /// The turns or the time ran out, and the pushes left decided.
    Limit,
}

/// How a duel ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Ending {
    /// `None` for a draw.
    pub winner: Option<Seat>,
    /// Why.
    pub cause: Cause,
}

/// Who may move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "name", rename_all = "snake_case")]
pub enum Phase {
    /// A race is about to start.
    Countdown,
    /// Both.
    Racing,
    /// One player of Walls.
    Turn {
        /// Whose turn it is.
        seat: Seat,
        /// Counts both players' turns, from 1.
        number: u16,
    },
    /// Nobody.
    Over(Ending),
}

/// A duel at one moment.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct State {
    /// The kind of duel.
    pub mode: Mode,
    /// Who may move.
    pub phase: Phase,
    /// What is left of the countdown, the race or the turn.
    #[serde(rename = "clock_ms", with = "milliseconds")]
    pub clock: Duration,
    /// Indexed by [`Seat`].
    pub sides: [Side; 2],
}

impl State {
    /// `None` while the duel goes on.
    pub fn ending(&self) -> Option<Ending> {
        match self.phase {
            Phase::Over(ending) => Some(ending),
            _ => None,
        }
    }

    /// Whether this is a turn of the player who had the first turn of Walls.
    pub(crate) fn is_openers_turn(&self) -> bool {
        matches!(self.phase, Phase::Turn { number, .. } if number % 2 == 1)
    }

    /// Whether a player may move now.
    pub fn may_move(&self, player: Seat) -> Result<(), Refusal> {
        match self.phase {
            Phase::Countdown => Err(Refusal::NotStarted),
            Phase::Over(_) => Err(Refusal::Over),
            Phase::Turn { seat, .. } if seat != player => Err(Refusal::NotYourTurn),
            Phase::Turn { .. } | Phase::Racing => Ok(()),
        }
    }

    /// Whether a player may place a wall now, if the referee allows its square.
    pub fn may_place_wall(&self, player: Seat) -> Result<(), Refusal> {
        self.may_move(player)?;
        match self.phase {
            Phase::Racing => Err(Refusal::WrongMode),
            _ if self.sides[player].walls_left == 0 => Err(Refusal::NoWallsLeft),
            _ => Ok(()),
        }
    }
}

mod milliseconds {
    use std::time::Duration;

    use serde::{Deserialize, Deserializer, Serializer};

    pub(super) fn serialize<S: Serializer>(time: &Duration, to: S) -> Result<S::Ok, S::Error> {
        to.serialize_u32(time.as_millis().try_into().unwrap_or(u32::MAX))
    }

    pub(super) fn deserialize<'a, D: Deserializer<'a>>(from: D) -> Result<Duration, D::Error> {
        u32::deserialize(from).map(|count| Duration::from_millis(count.into()))
    }
}
