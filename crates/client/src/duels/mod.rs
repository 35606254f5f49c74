//! Duels through the service.

mod link;
mod socket;
mod ticket;

use serde::Deserialize;

pub use link::{DuelEvent, DuelLink, DuelSeat};

use crate::{Client, Error, Page};

/// A line of the service's duel leaderboard.
#[derive(Clone, Debug, Deserialize)]
#[non_exhaustive]
pub struct DuelStanding {
    /// From 1.
    pub rank: u64,
    /// The account's name.
    pub user: String,
    /// Wins of both kinds.
    pub wins: u64,
}

impl Client {
    /// The hundred players who have won the most duels.
    pub fn duel_leaderboard(&self) -> Result<Vec<DuelStanding>, Error> {
        let page: Page<_> = self.get("/duels/leaderboard?limit=100")?.json()?;
        Ok(page.items)
    }
}
