//! Uploading, checking and changing a map.

use serde::{Deserialize, Deserializer, Serialize};
use sokoban_engine::Level;

use crate::{Cell, Difficulty, Finding, Map, Unplayable, Verification, Visibility, maps};

/// A map as JSON.
#[derive(Clone, Debug, Default, Deserialize, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema), schema(as = JsonUpload))]
#[cfg_attr(feature = "openapi", schema(example = json!({
    "grid": "######\n#PX O#\n######\n", "title": "Loading dock", "tags": ["short"], "solution": "RR"
})))]
#[non_exhaustive]
pub struct NewMap {
    /// XOP text.
    #[cfg_attr(feature = "openapi", schema(example = "######\n#PX O#\n######\n"))]
    pub grid: String,
    /// The cells of `grid` whose `X` or `P` stands on a storage location.
    #[serde(default, deserialize_with = "empty_if_null")]
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[cfg_attr(feature = "openapi", schema(nullable))]
    pub covered_storages: Vec<Cell>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", schema(max_length = 200))]
    pub title: Option<String>,
    /// Who made it.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", schema(max_length = 200))]
    pub designer: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", schema(max_length = 5000))]
    pub description: Option<String>,
    #[serde(default, deserialize_with = "empty_if_null")]
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[cfg_attr(feature = "openapi", schema(max_items = 20, value_type = Option<Vec<TagName>>))]
    pub tags: Vec<String>,
    /// LURD text that wins the map.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub solution: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub visibility: Option<Visibility>,
    /// Until then, only its owner gets solutions and hints.
    #[serde(
        default,
        deserialize_with = "given",
        skip_serializing_if = "Option::is_none"
    )]
    #[cfg_attr(feature = "openapi", schema(value_type = Option<String>, format = DateTime))]
    pub solution_hidden_until: Option<Option<String>>,
}

impl NewMap {
    /// An upload of this XOP text and nothing else.
    pub fn new(grid: impl Into<String>) -> Self {
        Self {
            grid: grid.into(),
            ..Self::default()
        }
    }

    /// An upload of exactly this level and nothing else.
    pub fn from_level(level: &Level) -> Self {
        let grid = level.draft().to_grid();
        Self {
            covered_storages: grid.covered_storages.into_iter().map(Cell::from).collect(),
            ..Self::new(grid.text)
        }
    }

    /// The level to be stored, covered storage locations included.
    pub fn level(&self) -> Result<Level, Unplayable> {
        maps::level(&self.grid, &self.covered_storages)
    }
}

fn empty_if_null<'de, D: Deserializer<'de>, T: Deserialize<'de>>(
    list: D,
) -> Result<Vec<T>, D::Error> {
    Option::deserialize(list).map(Option::unwrap_or_default)
}

/// Tells a field that is null from one that is left out.
pub(crate) fn given<'de, D: Deserializer<'de>>(
    field: D,
) -> Result<Option<Option<String>>, D::Error> {
    Option::deserialize(field).map(Some)
}

/// The fields to replace. The grid never changes.
#[derive(Clone, Debug, Default, Deserialize, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema), schema(as = MapPatch))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct MapChanges {
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", schema(max_length = 200))]
    pub title: Option<String>,
    /// Who made it. Empty text leaves no designer.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", schema(max_length = 200))]
    pub designer: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", schema(max_length = 5000))]
    pub description: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", schema(max_items = 20, value_type = Option<Vec<TagName>>))]
    pub tags: Option<Vec<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub visibility: Option<Visibility>,
    /// Until then, only its owner gets solutions and hints. Null shows them again.
    #[serde(
        default,
        deserialize_with = "given",
        skip_serializing_if = "Option::is_none"
    )]
    #[cfg_attr(feature = "openapi", schema(value_type = Option<String>, format = DateTime))]
    pub solution_hidden_until: Option<Option<String>>,
}

/// A tag, which is stored trimmed and in lower case.
#[cfg(feature = "openapi")]
#[derive(utoipa::ToSchema)]
#[schema(max_length = 40)]
#[expect(dead_code, reason = "it only describes a tag in the OpenAPI document")]
struct TagName(String);

#[derive(Debug, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct Uploaded {
    #[serde(flatten)]
    pub map: Box<Map>,
    /// Without a login: a bearer token that changes or deletes this map. It is shown once.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub edit_token: Option<String>,
}

/// What is wrong with a map and, with `format=any`, what was read.
#[derive(Clone, Debug, Default, Deserialize, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct Validation {
    pub valid: bool,
    pub errors: Vec<Finding>,
    pub warnings: Vec<Finding>,
    /// How many levels the file holds. Several are for `/imports`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub levels: Option<usize>,
    /// `xop`, `xsb`, `sok` or `slc`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub format: Option<String>,
    /// The board, valid or not, with any wrong character in its place.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub grid: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub covered_storages: Option<Vec<Cell>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub title: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub designer: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub description: Option<String>,
    /// LURD text that wins the map.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub solution: Option<String>,
    /// With `solve=true`: from a short search. Null for a map that is not valid.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", schema(value_type = Option<Verification>))]
    pub verification: Option<Option<Verification>>,
    /// With `solve=true`. Null unless the map is solvable.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", schema(value_type = Option<Difficulty>))]
    pub difficulty: Option<Option<Difficulty>>,
    /// With `solve=true`: the boxes that make the map unsolvable, where the proof names any.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub blamed: Option<Vec<Cell>>,
}

/// The proof that the caller uploaded a map.
#[derive(Deserialize, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Claim {
    /// From the reply to the upload.
    pub edit_token: String,
}
