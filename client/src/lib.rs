//! A blocking client for the map service, and the config file that says where the service is.
//!
//! Text from the service is safe to print: control characters are replaced as it is decoded.
//!
//! ```no_run
//! let client = sokoban_client::Client::find(None)?;
//! let (map, level) = client.playable_map(1)?;
//! println!("{} has {} boxes", map.title, level.boxes().len());
//! # Ok::<(), sokoban_client::Error>(())
//! ```

mod address;
mod client;
mod config;
mod error;
mod maps;
mod reply;

pub use client::{Client, DEFAULT_SERVER};
pub use config::{Config, ConfigError};
pub use error::{Error, Finding, Problem};
pub use maps::{Difficulty, Map, NewMap, Rating, Status, Verification};
