//! What the keys do in play.

use sokoban_console::{Key, KeyCode};
use sokoban_engine::Direction;

/// The key hints, longest first.
pub(crate) const HINTS: [&str; 3] = [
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
    /// Take back the last gesture.
    Undo,
    /// Start again.
    Reset,
    /// Give up.
    Quit,
    /// Make the gesture that was last taken back.
    Redo,
}

impl Action {
    /// The action of a key in `my_sokoban MAP` and in test play.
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
