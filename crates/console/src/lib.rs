//! The terminal: a [`Session`] that owns it and restores it however the program ends, one stream
//! of [`Event`]s, and a few widgets. It knows nothing of Sokoban's rules.
//!
//! Drawing is ratatui's, so its types are part of this interface. Those of crossterm are not.

mod colour;
mod enlarge;
mod event;
mod field;
mod input;
mod key;
mod modes;
mod mouse;
mod session;
mod sources;
mod text;

pub use colour::{colour_allowed, styled};
pub use enlarge::Enlarge;
pub use event::{Event, Messenger, Signal};
pub use field::TextField;
pub use key::{Key, KeyCode};
pub use mouse::{Mouse, MouseAction, MouseButton};
pub use session::{Capture, Session};
pub use text::{clock, wrap};
