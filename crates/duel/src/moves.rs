//! What a player may ask for, and why it may be refused.

use serde::{Deserialize, Serialize};
use sokoban_engine::Direction;

use crate::Square;

/// One thing that a player does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "move", rename_all = "snake_case")]
pub enum Move {
    /// Walk or push one square.
    Step {
        /// Which way.
        #[serde(with = "DirectionName")]
        direction: Direction,
    },
    /// Take back the last step of a race, or the last push in Walls.
    Undo,
    /// Start a race's board again.
    Reset,
    /// Place a wall on the opponent's board.
    Wall(Square),
    /// Give up.
    Resign,
}

impl Move {
    /// Walk or push one square.
    pub const fn step(direction: Direction) -> Self {
        Self::Step { direction }
    }
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Direction", rename_all = "snake_case")]
enum DirectionName {
    Left,
    Up,
    Right,
    Down,
}

/// Why a move is not allowed. A refused move changes nothing and does not cost the turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Refusal {
    #[error("the duel has not started")]
    NotStarted,
    #[error("the duel is over")]
    Over,
    #[error("it is not your turn")]
    NotYourTurn,
    #[error("the way is blocked")]
    Blocked,
    #[error("this kind of duel has no such move")]
    WrongMode,
    #[error("there is nothing to take back")]
    NothingToUndo,
    #[error("a wall is in the way of taking back that push")]
    UndoBlocked,
    #[error("you have no walls left")]
    NoWallsLeft,
    #[error("a wall needs an empty floor square")]
    NotEmptyFloor,
    #[error("that wall would leave your opponent no way to win")]
    WouldTrap,
    #[error("your opponent is in a dead position and must be free to take back")]
    AlreadyDead,
    #[error("the referee cannot prove that your opponent could still win")]
    Unproved,
}

impl Refusal {
    /// Its stable name in the protocol.
    pub fn code(self) -> &'static str {
        match self {
            Self::NotStarted => "not_started",
            Self::Over => "over",
            Self::NotYourTurn => "not_your_turn",
            Self::Blocked => "blocked",
            Self::WrongMode => "wrong_mode",
            Self::NothingToUndo => "nothing_to_undo",
            Self::UndoBlocked => "undo_blocked",
            Self::NoWallsLeft => "no_walls_left",
            Self::NotEmptyFloor => "not_empty_floor",
            Self::WouldTrap => "would_trap",
            Self::AlreadyDead => "already_dead",
            Self::Unproved => "unproved",
        }
    }
}
