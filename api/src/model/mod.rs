//! What the API shows. These types are apart from the engine's, so that a change there cannot
//! change the JSON.

mod duels;
mod maps;
mod players;

pub(crate) use duels::*;
pub(crate) use maps::*;
pub(crate) use players::*;
