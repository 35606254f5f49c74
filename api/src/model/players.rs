//! Users, and what they leave on maps.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::Map;

/// An account, as a request acts on its behalf.
#[derive(Clone, Debug, sqlx::FromRow)]
pub(crate) struct User {
    pub(crate) id: i64,
    pub(crate) name: String,
    pub(crate) moderator: bool,
    pub(crate) blocked: bool,
}

/// What a token stands for.
#[derive(Clone, Debug)]
pub(crate) enum Bearer {
    User(User),
    /// The right to edit this map.
    Map(i64),
    /// The right to edit this collection.
    Collection(i64),
}

/// What anyone can know about a user.
#[derive(Debug, Serialize, ToSchema, sqlx::FromRow)]
pub(crate) struct Profile {
    name: String,
    moderator: bool,
    blocked: bool,
    /// How many maps they have uploaded.
    maps: u32,
    /// How many maps they have solved.
    solved: u32,
    #[schema(format = DateTime)]
    created_at: String,
}

/// One user's rating of a map.
#[derive(Debug, Serialize, ToSchema, sqlx::FromRow)]
pub(crate) struct Vote {
    user: String,
    #[schema(minimum = 1, maximum = 5)]
    stars: u8,
    /// Empty if there is none.
    comment: String,
    #[schema(format = DateTime)]
    created_at: String,
}

/// What a leaderboard counts first. The other count breaks ties.
#[derive(Clone, Copy, Debug, Default, Deserialize, ToSchema, sqlx::Type)]
#[serde(rename_all = "lowercase")]
#[sqlx(rename_all = "lowercase")]
pub(crate) enum Measure {
    #[default]
    Pushes,
    Moves,
}

/// The length of a solution, or the sum of several.
#[derive(Clone, Copy, Debug, Serialize, ToSchema, sqlx::FromRow)]
pub(crate) struct Length {
    pub(crate) pushes: i64,
    pub(crate) moves: i64,
}

/// A line of a map's leaderboard.
#[derive(Debug, Serialize, ToSchema)]
pub(crate) struct Record {
    /// From 1. The earlier of two equal solutions ranks first.
    pub(crate) rank: i64,
    pub(crate) user: String,
    #[serde(flatten)]
    pub(crate) length: Length,
    #[schema(format = DateTime)]
    pub(crate) created_at: String,
}

/// A line of the overall leaderboard, with the sums of the user's records.
#[derive(Debug, Serialize, ToSchema)]
pub(crate) struct Total {
    /// From 1.
    pub(crate) rank: i64,
    pub(crate) user: String,
    /// How many maps.
    pub(crate) solved: i64,
    #[serde(flatten)]
    pub(crate) length: Length,
}

/// A map that a user has solved, with their record by pushes.
#[derive(Debug, Serialize, ToSchema, sqlx::FromRow)]
pub(crate) struct SolvedMap {
    #[sqlx(flatten)]
    map: Map,
    #[sqlx(rename = "major")]
    pushes: u32,
    #[sqlx(rename = "minor")]
    moves: u32,
    #[sqlx(rename = "solved_at")]
    #[schema(format = DateTime)]
    created_at: String,
}

/// What became of a submitted solution.
#[derive(Debug, Serialize, ToSchema)]
pub(crate) struct Submitted {
    #[serde(flatten)]
    pub(crate) length: Length,
    /// Whether it is the user's first, or beats their record by either measure.
    pub(crate) improved: bool,
    pub(crate) rank: Ranks,
    /// How many players have solved the map.
    pub(crate) players: u32,
    /// The best known solution, the solver's included.
    pub(crate) best: Length,
}

/// Where the user's records stand on a map's two leaderboards, from 1.
#[derive(Debug, Serialize, ToSchema)]
pub(crate) struct Ranks {
    pub(crate) pushes: i64,
    pub(crate) moves: i64,
}
