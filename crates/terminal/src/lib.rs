//! What the game and the editor share: a [`Session`] that owns the terminal and gives it back on
//! every way out, one stream of [`Event`]s, a few widgets, and the plain [`Play`] of one map.
//!
//! Drawing is ratatui's, so its types are part of this interface. Those of crossterm are not.

mod colour;
mod enlarge;
mod event;
mod field;
mod key;
mod modes;
mod mouse;
mod piped;
mod play;
mod session;
mod sources;
mod text;

pub use colour::colour_allowed;
pub use enlarge::Enlarge;
pub use event::{Event, Messenger, Signal};
pub use field::TextField;
pub use key::{Key, KeyCode};
pub use mouse::{Mouse, MouseAction, MouseButton};
pub use play::{Action, Outcome, Play, PlayScreen, board_text, tile_style};
pub use session::{Capture, Session};
pub use text::{clock, wrap};
