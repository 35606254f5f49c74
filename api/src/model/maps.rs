//! Maps, their verdicts and their solutions.

use serde::{Deserialize, Serialize};
use sokoban_engine::{Draft, Level, Point};
use utoipa::ToSchema;

/// A stored map.
#[derive(Clone, Debug, Serialize, ToSchema)]
pub(crate) struct Map {
    pub(crate) id: i64,
    pub(crate) title: String,
    pub(crate) description: String,
    pub(crate) tags: Vec<String>,
    /// Null for an upload without a login.
    pub(crate) author: Option<String>,
    #[serde(skip)]
    pub(crate) author_id: Option<i64>,
    /// Who made it, if its file or its uploader says so.
    pub(crate) designer: Option<String>,
    /// The map as XOP text, with LF line ends and one final newline.
    pub(crate) grid: String,
    /// The storage locations on which a box or the player starts. `grid` shows only the piece.
    pub(crate) covered_storages: Vec<Cell>,
    pub(crate) width: u32,
    pub(crate) height: u32,
    pub(crate) boxes: u32,
    pub(crate) warnings: Vec<Diagnostic>,
    pub(crate) verification: Verification,
    /// Null until there is a solution.
    pub(crate) difficulty: Option<Difficulty>,
    pub(crate) rating: Rating,
    /// How many players have submitted a solution.
    pub(crate) solved_by: u32,
    #[schema(format = DateTime)]
    pub(crate) created_at: String,
}

/// A cell of a grid.
#[derive(Clone, Copy, Debug, Serialize, Deserialize, ToSchema)]
pub(crate) struct Cell {
    /// The column, from 0.
    pub(crate) x: usize,
    /// The row, from 0.
    pub(crate) y: usize,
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

pub(crate) fn level(grid: &str, covered_storages: &[Cell]) -> anyhow::Result<Level> {
    let covered: Vec<Point> = covered_storages.iter().map(|&cell| cell.into()).collect();
    Ok(Draft::from_grid(grid, &covered)?.to_level()?)
}

/// An error or warning about a map.
#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
pub(crate) struct Diagnostic {
    pub(crate) code: String,
    /// From 1; null if it is about the whole map.
    pub(crate) line: Option<usize>,
    /// From 1; null if it is about the whole map.
    column: Option<usize>,
    pub(crate) message: String,
}

impl Diagnostic {
    pub(crate) fn new(code: &str, message: String) -> Self {
        Self {
            code: code.to_owned(),
            line: None,
            column: None,
            message,
        }
    }

    pub(crate) fn list(found: &[sokoban_engine::Diagnostic]) -> Vec<Self> {
        let convert = |diagnostic: &sokoban_engine::Diagnostic| Self {
            code: diagnostic.code.as_str().to_owned(),
            line: diagnostic.line(),
            column: diagnostic.column(),
            message: diagnostic.message.clone(),
        };
        found.iter().map(convert).collect()
    }
}

/// What is known about whether a map can be solved.
#[derive(Clone, Debug, Serialize, ToSchema, sqlx::FromRow)]
pub(crate) struct Verification {
    pub(crate) status: Status,
    /// Of the best known solution.
    pushes: Option<u32>,
    /// Of the best known solution.
    moves: Option<u32>,
    /// Whether it is proved that no solution has fewer pushes.
    optimal: Option<bool>,
    proved_by: Option<Prover>,
    /// Why the map is unsolvable, or why the search gave up.
    reason: Option<String>,
}

/// How far verification has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema, sqlx::Type)]
#[serde(rename_all = "lowercase")]
#[sqlx(rename_all = "lowercase")]
pub(crate) enum Status {
    Queued,
    Running,
    Solvable,
    Unsolvable,
    Unknown,
}

impl Status {
    pub(crate) fn is_pending(self) -> bool {
        matches!(self, Self::Queued | Self::Running)
    }
}

/// Who first gave a solution, or the proof that there is none.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, ToSchema, sqlx::Type)]
#[serde(rename_all = "lowercase")]
#[sqlx(rename_all = "lowercase")]
pub(crate) enum Prover {
    Solver,
    Author,
    Player,
}

/// How hard a map is.
#[derive(Clone, Debug, Serialize, ToSchema)]
pub(crate) struct Difficulty {
    #[schema(minimum = 0, maximum = 100)]
    pub(crate) score: f64,
    pub(crate) label: String,
}

/// The stars that players gave.
#[derive(Clone, Debug, Serialize, ToSchema, sqlx::FromRow)]
pub(crate) struct Rating {
    /// To two decimal places; null without a vote.
    #[sqlx(rename = "rating_average")]
    average: Option<f64>,
    #[sqlx(rename = "rating_count")]
    count: u32,
}

/// A solution of a map.
#[derive(Clone, Debug, Serialize, ToSchema, sqlx::FromRow)]
pub(crate) struct Solution {
    /// LURD text: `lurd` walk and `LURD` push.
    solution: String,
    pushes: u32,
    moves: u32,
}

/// A tag, and how many maps carry it.
#[derive(Debug, Serialize, ToSchema, sqlx::FromRow)]
pub(crate) struct Tag {
    tag: String,
    maps: u32,
}

/// An ordered set of maps.
#[derive(Debug, Serialize, ToSchema)]
pub(crate) struct Collection {
    pub(crate) id: i64,
    pub(crate) title: String,
    pub(crate) description: String,
    /// Null if it was made without a login.
    pub(crate) author: Option<String>,
    #[serde(skip)]
    pub(crate) author_id: Option<i64>,
    /// Who made its levels, if its file or its uploader says so.
    pub(crate) designer: Option<String>,
    /// How many maps it holds.
    pub(crate) count: u32,
    /// In order. A list of collections gives only the first four.
    pub(crate) map_ids: Vec<i64>,
    /// For each of `map_ids`, its level number in the imported file.
    pub(crate) numbers: Vec<usize>,
    /// The levels of the imported file that it lacks.
    pub(crate) missing: Vec<Remark>,
    /// The levels whose place is held by a stored map with another board or designer.
    pub(crate) replaced: Vec<Remark>,
    #[schema(format = DateTime)]
    pub(crate) created_at: String,
}

/// What became of a level of a collection's file.
#[derive(Debug, Serialize, Deserialize, ToSchema)]
pub(crate) struct Remark {
    /// Its place in the file, from 1.
    pub(crate) level: usize,
    pub(crate) title: String,
    pub(crate) reason: String,
}

impl std::fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        if let (Some(line), Some(column)) = (self.line, self.column) {
            write!(f, "line {line}, column {column}: ")?;
        }
        write!(f, "{} [{}]", self.message, self.code)
    }
}
