//! A blocking client for the map service, and what it keeps on disk: logins, edit tokens and
//! copies of played maps.
//!
//! Text from the service is safe to print: control characters are replaced as it is decoded.
//! Only the `as_sent` methods give it unchanged.
//!
//! ```no_run
//! let client = sokoban_client::Client::find(None)?;
//! let (map, level) = client.playable_map(1)?;
//! println!("{} has {} boxes", map.title, level.boxes().len());
//! # Ok::<(), sokoban_client::Error>(())
//! ```

mod account;
mod address;
mod attempts;
mod browse;
mod client;
mod collections;
mod contests;
mod duels;
mod editing;
mod error;
mod imports;
mod intercepted;
mod keys;
mod link;
mod maps;
mod offline;
mod plays;
mod private;
mod proxy;
mod published;
mod records;
mod reply;
mod request;
mod sharing;
mod solution_files;
mod storage;
mod tls;

pub use browse::Search;
pub use client::Client;
pub use contests::Table;
pub use duels::{DuelEvent, DuelLink, DuelSeat};
pub use error::Error;
pub use imports::MAX_IMPORT_BYTES;
pub use link::Link;
pub use offline::Playable;
pub use sharing::update_summary;
pub use sokoban_config::{Config, ConfigError};
pub use sokoban_wire::{
    Best, BestSolutions, By, Cell, Collection, Deletion, Difficulty, DuelStanding, Fate, Finding,
    GameReport, Import, Imported, Length, Map, MapChanges, NewMap, Page, PlayEvent, Plays, Problem,
    PublicMaps, Ranks, Rating, Record, Skipped, Sort, Status, Submitted, Unplayable, Verification,
    Visibility, credit,
};
