//! The results of duels.

use serde::Serialize;
use utoipa::ToSchema;

/// A line of the duel leaderboard.
#[derive(Debug, Serialize, ToSchema)]
pub(crate) struct Duelist {
    /// From 1. Of two with as many wins, the older account ranks first.
    pub(crate) rank: i64,
    pub(crate) user: String,
    /// Of both kinds.
    pub(crate) wins: i64,
    pub(crate) race_wins: i64,
    pub(crate) walls_wins: i64,
}
