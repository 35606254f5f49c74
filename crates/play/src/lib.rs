//! One level on a screen, for the game and the editor. This crate does no I/O and reads no clock.
//!
//! A [`Play`] is a level being played and a [`Playback`] is a solution being watched. A
//! [`Viewport`] is the part of a board that is in sight. [`PlayScreen`] draws a play in the map's
//! own characters.

mod action;
mod board;
mod playback;
mod screen;
mod state;
mod viewport;

pub use action::Action;
pub use board::{board_text, tile_style};
pub use playback::Playback;
pub use screen::PlayScreen;
pub use state::{Outcome, Play};
pub use viewport::Viewport;
