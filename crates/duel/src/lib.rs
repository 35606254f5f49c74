//! Two-player Sokoban, with the solver as referee. This crate does no I/O and reads no clock.
//!
//! A [`Duel`] holds the rules. Screens and the [`Computer`] see only its [`State`], which is also
//! what the [`protocol`] carries, so they work alike at one keyboard and over the network.
//!
//! ```
//! use sokoban_duel::{Duel, DuelMap, Mode, Move, Refusal, Seat, Square};
//!
//! let map = DuelMap::from_xop("Lane", "#######\n#PX  O#\n#######\n")?;
//! let mut duel = Duel::new(&map, Mode::Walls, Seat::Right);
//! duel.play(Seat::Right, Move::step(sokoban_engine::Direction::Right))?;
//! let wall = Move::Wall(Square { x: 4, y: 1 });
//! assert_eq!(duel.play(Seat::Left, wall), Err(Refusal::WouldTrap));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod computer;
mod map;
mod moves;
mod position;
pub mod protocol;
mod referee;
mod rules;
mod state;

pub use computer::{Computer, Strength};
pub use map::{DuelMap, UnfitMap};
pub use moves::{Move, Refusal};
pub use position::{Position, Square};
pub use referee::Referee;
pub use rules::{COUNTDOWN, Duel, RACE_TIME, TURN_LIMIT, TURN_TIME, WALLS};
pub use state::{Cause, Ending, Mode, Outlook, Phase, Played, Seat, Side, State};
