//! A stored map.

use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use sokoban_engine::{Draft, InvalidMap, Level, NotCovered, Point};

use crate::{BestSolutions, Difficulty, Finding, Plays, Rating, Verification, Visibility, credit};

/// A stored map.
#[derive(Clone, Debug, Deserialize, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct Map {
    pub id: u64,
    pub title: String,
    #[serde(default)]
    #[cfg_attr(feature = "openapi", schema(required))]
    pub description: String,
    #[serde(default)]
    #[cfg_attr(feature = "openapi", schema(required))]
    pub tags: Vec<String>,
    /// Who uploaded it. Null for an upload without a login.
    pub author: Option<String>,
    /// Who made it, if its file or its uploader says so.
    pub designer: Option<String>,
    /// The map as XOP text, with LF line ends and one final newline.
    pub grid: String,
    /// The storage locations on which a box or the player starts. `grid` shows only the piece.
    #[serde(default)]
    #[cfg_attr(feature = "openapi", schema(required))]
    pub covered_storages: Vec<Cell>,
    #[cfg_attr(feature = "openapi", schema(format = Int32))]
    pub width: usize,
    #[cfg_attr(feature = "openapi", schema(format = Int32))]
    pub height: usize,
    #[cfg_attr(feature = "openapi", schema(format = Int32))]
    pub boxes: usize,
    #[serde(default)]
    #[cfg_attr(feature = "openapi", schema(required))]
    pub warnings: Vec<Finding>,
    pub verification: Verification,
    /// Null while no solution is known.
    pub best_solutions: Option<BestSolutions>,
    /// Until then, only its owner gets solutions and hints. The time may have passed.
    #[cfg_attr(feature = "openapi", schema(format = DateTime))]
    pub solution_hidden_until: Option<String>,
    /// Null until there is a solution.
    pub difficulty: Option<Difficulty>,
    // Only an older service, which counts no plays, leaves this out.
    #[cfg_attr(feature = "openapi", schema(required, value_type = Plays))]
    pub plays: Option<Plays>,
    #[serde(default)]
    #[cfg_attr(feature = "openapi", schema(required))]
    pub rating: Rating,
    /// How many players have submitted a solution.
    #[serde(default)]
    #[cfg_attr(feature = "openapi", schema(required))]
    pub solved_by: u32,
    #[serde(default)]
    #[cfg_attr(feature = "openapi", schema(required, format = DateTime))]
    pub created_at: String,
    /// The version before this one.
    pub revises: Option<u64>,
    /// The version after this one. A map that has one is in no list.
    pub revised_by: Option<u64>,
    #[serde(default)]
    #[cfg_attr(feature = "openapi", schema(required))]
    pub visibility: Visibility,
    /// Only for the owner, and only while it is private. Send it as `?key=`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub share_key: Option<String>,
    /// Given once, in the reply to an upload without a login.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", schema(ignore))]
    pub edit_token: Option<String>,
    /// Set by the client, for [`Map::as_sent`].
    #[doc(hidden)]
    #[serde(skip)]
    pub sent: Option<Box<RawValue>>,
}

impl Map {
    /// The level exactly as it was drawn, covered storage locations included.
    pub fn level(&self) -> Result<Level, Unplayable> {
        level(&self.grid, &self.covered_storages)
    }

    /// Its [credit](credit()): the designer, then the uploader.
    pub fn credit(&self) -> Option<String> {
        credit(self.designer.as_deref(), self.author.as_deref())
    }

    /// The author and the notes that a file gives it: the designer is the author, and the uploader
    /// is named after the description.
    pub fn author_and_notes(&self) -> (&str, String) {
        let uploader = self.author.as_deref();
        let notes = match (&self.designer, uploader) {
            (Some(_), Some(name)) => format!("{}\n\nUploaded by {name}", self.description),
            _ => self.description.clone(),
        };
        let author = self.designer.as_deref().or(uploader).unwrap_or_default();
        (author, notes.trim_start_matches('\n').to_owned())
    }

    /// The service's own JSON, with every field and no character replaced, so not safe to print as
    /// it is. A saved copy has none.
    pub fn as_sent(&self) -> Option<&str> {
        self.sent.as_deref().map(RawValue::get)
    }
}

/// What goes with a map when it is deleted.
#[derive(Clone, Debug, Default, Deserialize, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct Deletion {
    /// How many players lose their records of it.
    pub players: u32,
    /// How many ratings go, with their comments.
    pub ratings: u64,
    /// How many collections hold it, apart from other people's private ones.
    pub collections: u32,
    /// The version before it, which returns to the lists and to the owner's collections.
    pub restores: Option<u64>,
}

/// A cell of a grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Cell {
    /// The column, from 0.
    pub x: usize,
    /// The row, from 0.
    pub y: usize,
}

impl From<Point> for Cell {
    fn from(Point { x, y }: Point) -> Self {
        Self { x, y }
    }
}

impl From<Cell> for Point {
    fn from(Cell { x, y }: Cell) -> Self {
        Self::new(x, y)
    }
}

/// Why a `grid` and its `covered_storages` are no level.
#[derive(Debug, thiserror::Error)]
pub enum Unplayable {
    #[error(transparent)]
    NotCovered(#[from] NotCovered),
    #[error(transparent)]
    Invalid(#[from] InvalidMap),
}

pub(crate) fn level(grid: &str, covered_storages: &[Cell]) -> Result<Level, Unplayable> {
    let covered: Vec<Point> = covered_storages.iter().map(|&cell| cell.into()).collect();
    Ok(Draft::from_grid(grid, &covered)?.validate().into_level()?)
}
