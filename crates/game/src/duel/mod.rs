//! Duels: at one keyboard, against the computer, or through the service.

mod bot;
mod flags;
mod keys;
mod lobby;
mod screen;
mod series;
mod setup;
mod steering;
mod table;
mod view;
mod wording;

pub(crate) use flags::DuelFlags;
pub(crate) use setup::Setup;
