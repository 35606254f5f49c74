//! How the full game looks: themes, and boards drawn in them.

mod board;
mod camera;
mod theme;
mod tiles;

pub(crate) use board::{BoardView, Mark};
pub(crate) use camera::Camera;
pub(crate) use theme::{Theme, ThemeName};
pub(crate) use tiles::LARGEST_SCALE;
