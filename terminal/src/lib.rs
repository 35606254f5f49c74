//! What the terminal programs share: a [`Session`] that owns the terminal and gives it back on
//! every way out, one stream of [`Event`]s, and the [`Enlarge`] message.

mod colour;
mod enlarge;
mod event;
mod modes;
mod piped;
mod session;
mod sources;

pub use colour::colour_allowed;
pub use crossterm::event::{
    KeyCode, KeyEvent, KeyModifiers, MouseButton, MouseEvent, MouseEventKind,
};
pub use enlarge::Enlarge;
pub use event::{Event, Messenger, Signal};
pub use session::{Options, Session};
