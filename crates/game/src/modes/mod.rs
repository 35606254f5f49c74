//! The ways to start `my_sokoban`, each with its exit status.

pub(crate) mod collection;
pub(crate) mod remote;
pub(crate) mod replay;
pub(crate) mod single;

const WON: u8 = 0;
const LOST: u8 = 1;
const QUIT: u8 = 2;
