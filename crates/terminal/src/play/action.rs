//! What the keys do in play.

use sokoban_engine::Direction;

use crate::{Key, KeyCode};

/// The key hints, longest first.
pub(super) const HINTS: [&str; 3] = [
    "arrows move   u undo   space reset   q quit",
    "u undo  space reset  q quit",
    "q quit",
];

/// Something the player asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Action {
    /// Walk or push one cell.
    Move(Direction),
    /// Take back the last move.
    Undo,
    /// Start again.
    Reset,
    /// Give up.
    Quit,
}

impl Action {
    /// The action bound to a key.
    pub fn from_key(key: Key) -> Option<Self> {
        Some(match (key.code, key.control) {
            (KeyCode::Left, _) => Self::Move(Direction::Left),
            (KeyCode::Up, _) => Self::Move(Direction::Up),
            (KeyCode::Right, _) => Self::Move(Direction::Right),
            (KeyCode::Down, _) => Self::Move(Direction::Down),
            (KeyCode::Char('u' | 'U'), false) => Self::Undo,
            (KeyCode::Char(' '), false) => Self::Reset,
            (KeyCode::Char('q' | 'Q'), false) | (KeyCode::Char('c' | 'd'), true) => Self::Quit,
            _ => return None,
        })
    }
}
