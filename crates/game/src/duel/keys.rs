//! What the keys do in a duel.

use sokoban_console::{Key, KeyCode};
use sokoban_duel::{Move, Seat};
use sokoban_engine::Direction;

use crate::settings::{Command, Keymap};

/// Starts and stops aiming a wall.
pub(super) const AIM: KeyCode = KeyCode::Tab;

pub(super) const SHARED_HINTS: [&str; 2] = [
    "wasd, e undo, r reset",
    "arrows, Backspace undo, Enter reset",
];

/// The move for a key, when the whole keyboard is one player's.
pub(super) fn own(key: Key, keys: &Keymap) -> Option<Move> {
    match keys.command(key)? {
        Command::Undo => Some(Move::Undo),
        Command::Restart => Some(Move::Reset),
        command => command.direction().map(Move::step),
    }
}

/// Whose key this is and what it does, when two race at one keyboard.
pub(super) fn shared(key: Key) -> Option<(Seat, Move)> {
    let [left, up, right, down] = Direction::ALL.map(Move::step);
    Some(
        match (key.character().map(|c| c.to_ascii_lowercase()), key.code) {
            (Some('a'), _) => (Seat::Left, left),
            (Some('w'), _) => (Seat::Left, up),
            (Some('d'), _) => (Seat::Left, right),
            (Some('s'), _) => (Seat::Left, down),
            (Some('e'), _) => (Seat::Left, Move::Undo),
            (Some('r'), _) => (Seat::Left, Move::Reset),
            (_, KeyCode::Left) => (Seat::Right, left),
            (_, KeyCode::Up) => (Seat::Right, up),
            (_, KeyCode::Right) => (Seat::Right, right),
            (_, KeyCode::Down) => (Seat::Right, down),
            (_, KeyCode::Backspace) => (Seat::Right, Move::Undo),
            (_, KeyCode::Enter) => (Seat::Right, Move::Reset),
            _ => return None,
        },
    )
}
