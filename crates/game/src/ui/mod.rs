//! The parts that screens are made of.

mod busy;
mod canvas;
mod field;
mod list;
mod menu;
mod prompt;
mod targets;
mod text;

pub(crate) use busy::Busy;
pub(crate) use canvas::{BACK, Canvas, centred, row};
pub(crate) use field::Field;
pub(crate) use list::{List, Row};
pub(crate) use menu::Menu;
pub(crate) use prompt::Prompt;
pub(crate) use targets::Targets;
pub(crate) use text::{cycle, stars};
