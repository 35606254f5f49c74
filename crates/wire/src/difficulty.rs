//! How hard a map is, by the formula and by what players did.

use serde::{Deserialize, Serialize};

/// How hard a map is.
#[derive(Clone, Debug, Deserialize, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct Difficulty {
    #[cfg_attr(feature = "openapi", schema(minimum = 0, maximum = 100))]
    pub score: f64,
    pub label: String,
    /// Whether the map is too large to measure exactly, so that the score is a rougher one.
    #[serde(default)]
    #[cfg_attr(feature = "openapi", schema(required))]
    pub estimate: bool,
    /// One or two clauses in lower case, the weightier first. Empty while the score is from an
    /// older formula.
    #[serde(default)]
    #[cfg_attr(feature = "openapi", schema(required))]
    pub reasons: Vec<String>,
}

/// The plays of a map that were reported. They do not change its score.
#[derive(Clone, Debug, Deserialize, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct Plays {
    pub begun: u64,
    pub won: u64,
    /// From 0 to 1, to two decimal places. Null until twenty plays have begun.
    pub share_won: Option<f64>,
}

/// The report of one step of a play.
#[derive(Clone, Copy, Debug, Deserialize, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct PlayReport {
    pub event: PlayEvent,
}

/// A play is reported when it begins, and again if it is won.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
#[serde(rename_all = "lowercase")]
pub enum PlayEvent {
    Begun,
    Won,
}
