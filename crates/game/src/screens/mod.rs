//! The screens of the full game.

mod actions;
mod details;
mod files;
mod generate;
mod home;
mod import;
mod leaderboard;
mod levels;
mod online;
mod play;
mod players;
mod replay;
mod settings;
mod sources;
#[cfg(test)]
mod tests;
mod victory;

pub(crate) use home::Home;
pub(crate) use levels::Levels;
pub(crate) use play::Playing;
pub(crate) use replay::Replay;
pub(crate) use sources::Purpose;
