//! Duels through the service.

mod link;
mod socket;
mod ticket;

pub use link::{DuelEvent, DuelLink, DuelSeat};

use crate::{Client, DuelStanding, Error, Page};

impl Client {
    /// The hundred players who have won the most duels.
    pub fn duel_leaderboard(&self) -> Result<Vec<DuelStanding>, Error> {
        let page: Page<_> = self.get("/duels/leaderboard?limit=100")?.json()?;
        Ok(page.items)
    }
}
