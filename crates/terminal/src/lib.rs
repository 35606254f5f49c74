//! The paths of release 0.1.0, for programs written against it. New code uses `sokoban_console`
//! for the terminal and `sokoban_play` for a level in play.

pub use sokoban_console::{
    Capture, Enlarge, Event, Key, KeyCode, Messenger, Mouse, MouseAction, MouseButton, Session,
    Signal, TextField, clock, colour_allowed, wrap,
};
pub use sokoban_play::{Action, Outcome, Play, PlayScreen, board_text, tile_style};
