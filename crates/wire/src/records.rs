//! Solutions and leaderboards.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::Map;

/// A solution of a map.
#[derive(Clone, Debug, Deserialize, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct Solution {
    /// LURD text: `lurd` walk and `LURD` push.
    pub solution: String,
    #[serde(default)]
    #[cfg_attr(feature = "openapi", schema(required))]
    pub pushes: u32,
    #[serde(default)]
    #[cfg_attr(feature = "openapi", schema(required))]
    pub moves: u32,
}

#[derive(Debug, Deserialize, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct NewSolution {
    /// LURD text, in either case and with or without run lengths.
    #[cfg_attr(feature = "openapi", schema(example = "RR"))]
    pub solution: String,
}

/// A win for a map's leaderboards.
#[derive(Debug, Deserialize, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct NewRecord {
    /// LURD text, in either case and with or without run lengths.
    #[cfg_attr(feature = "openapi", schema(example = "RR"))]
    pub solution: String,
    /// Whether the player had a hint or saw a solution.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub assisted: Option<bool>,
}

impl NewRecord {
    pub fn new(solution: String, assisted: bool) -> Self {
        let assisted = assisted.then_some(true);
        Self { solution, assisted }
    }
}

/// The length of a solution, or the sum of several.
#[derive(Clone, Copy, Debug, Default, Deserialize, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Length {
    pub pushes: u64,
    pub moves: u64,
}

/// What became of a submitted solution.
#[derive(Clone, Debug, Deserialize, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct Submitted {
    #[cfg_attr(feature = "openapi", schema(format = Int64))]
    pub pushes: usize,
    #[cfg_attr(feature = "openapi", schema(format = Int64))]
    pub moves: usize,
    /// Whether it is the user's first, or beats their record by either measure.
    pub improved: bool,
    /// Whether it counts as assisted. It then never replaces an unassisted record.
    #[serde(default)]
    #[cfg_attr(feature = "openapi", schema(required))]
    pub assisted: bool,
    pub rank: Ranks,
    /// How many players have solved the map.
    #[cfg_attr(feature = "openapi", schema(format = Int32))]
    pub players: u64,
    /// The best known solution by pushes, the solver's included.
    #[serde(default)]
    #[cfg_attr(feature = "openapi", schema(required))]
    pub best: Length,
}

impl fmt::Display for Submitted {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { rank, players, .. } = self;
        let outcome = match (self.improved, self.assisted) {
            (true, false) => "New record",
            (true, true) => "New record (assisted)",
            (false, false) => "Your record stands",
            (false, true) => "Assisted win. Your record stands",
        };
        write!(
            f,
            "{outcome}: rank {} of {players} by pushes, {} by moves",
            rank.pushes, rank.moves
        )
    }
}

/// Where the user's records stand on a map's two leaderboards, from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct Ranks {
    pub pushes: u64,
    pub moves: u64,
}

/// Where a user's records stand on a map now.
#[derive(Clone, Copy, Debug, Deserialize, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct Placing {
    pub rank: Ranks,
    /// How many players have solved the map.
    pub players: u64,
}

/// Every map that a user has solved.
#[derive(Clone, Debug, Deserialize, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct SolvedIds {
    pub map_ids: Vec<u64>,
}

/// What a leaderboard counts first. The other count breaks ties.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema), schema(as = Measure))]
#[serde(rename_all = "lowercase")]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub enum By {
    #[default]
    Pushes,
    Moves,
}

impl By {
    /// Its word in a query.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Pushes => "pushes",
            Self::Moves => "moves",
        }
    }
}

/// A line of a map's leaderboard.
#[derive(Clone, Debug, Deserialize, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct Record {
    /// From 1. The earlier of two equal solutions ranks first.
    pub rank: u64,
    pub user: String,
    pub pushes: u64,
    pub moves: u64,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    #[cfg_attr(feature = "openapi", schema(required, format = DateTime))]
    pub created_at: String,
    /// Whether the player had a hint or saw a solution first.
    #[serde(default)]
    #[cfg_attr(feature = "openapi", schema(required))]
    pub assisted: bool,
    /// Set where a client reads a [`Total`] as a record: how many maps the sums cover.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", schema(ignore))]
    pub solved: Option<u64>,
    /// Likewise: on how many of them the record is assisted.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", schema(ignore))]
    pub assisted_maps: Option<u64>,
}

/// A line of the overall leaderboard or a collection's, with the sums of the user's records.
#[derive(Clone, Debug, Deserialize, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct Total {
    /// From 1.
    pub rank: u64,
    pub user: String,
    /// How many maps.
    pub solved: u64,
    pub pushes: u64,
    pub moves: u64,
    /// Whether any of the records is assisted.
    #[serde(default)]
    #[cfg_attr(feature = "openapi", schema(required))]
    pub assisted: bool,
    /// How many of them are.
    #[serde(default)]
    #[cfg_attr(feature = "openapi", schema(required))]
    pub assisted_maps: u64,
}

/// A map that a user has solved, with their record by pushes.
#[derive(Clone, Debug, Deserialize, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct SolvedMap {
    pub map: Map,
    pub pushes: u32,
    pub moves: u32,
    /// Whether the player had a hint or saw a solution first.
    #[serde(default)]
    #[cfg_attr(feature = "openapi", schema(required))]
    pub assisted: bool,
    #[cfg_attr(feature = "openapi", schema(format = DateTime))]
    pub created_at: String,
}

/// A line of the duel leaderboard.
#[derive(Clone, Debug, Deserialize, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema), schema(as = Duelist))]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct DuelStanding {
    /// From 1. Of two with as many wins, the older account ranks first.
    pub rank: u64,
    pub user: String,
    /// Of both kinds.
    pub wins: u64,
    #[serde(default)]
    #[cfg_attr(feature = "openapi", schema(required))]
    pub race_wins: u64,
    #[serde(default)]
    #[cfg_attr(feature = "openapi", schema(required))]
    pub walls_wins: u64,
}
