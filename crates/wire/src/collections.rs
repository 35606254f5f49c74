//! Collections, and the imports that make them.

use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use crate::Visibility;
use crate::uploads::given;

/// An ordered set of maps.
#[derive(Clone, Debug, Deserialize, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct Collection {
    pub id: u64,
    pub title: String,
    pub description: String,
    /// Who uploaded it. Null if it was made without a login.
    pub author: Option<String>,
    /// Who made its levels, if its file or its uploader says so.
    pub designer: Option<String>,
    /// How many maps it holds that the caller may see. The lists below leave out the others too.
    pub count: u32,
    /// How many of those are private.
    #[serde(default)]
    #[cfg_attr(feature = "openapi", schema(required))]
    pub private_maps: u32,
    /// In order. A list of collections gives only the first four of these, and of `numbers`,
    /// `missing` and `replaced`.
    pub map_ids: Vec<u64>,
    /// For each of `map_ids`, its level number in the imported file.
    #[serde(default)]
    #[cfg_attr(feature = "openapi", schema(required))]
    pub numbers: Vec<usize>,
    /// The levels of the imported file that it lacks.
    #[serde(default)]
    #[cfg_attr(feature = "openapi", schema(required))]
    pub missing: Vec<Remark>,
    /// The levels whose place is held by a stored map with another board or designer.
    #[serde(default)]
    #[cfg_attr(feature = "openapi", schema(required))]
    pub replaced: Vec<Remark>,
    #[cfg_attr(feature = "openapi", schema(format = DateTime))]
    pub created_at: String,
    #[serde(default)]
    #[cfg_attr(feature = "openapi", schema(required))]
    pub visibility: Visibility,
    /// Only for the owner, and only while it is private. Send it as `?key=`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub share_key: Option<String>,
}

/// What became of a level of a collection's file.
#[derive(Clone, Debug, Deserialize, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct Remark {
    /// Its place in the file, from 1.
    pub level: usize,
    pub title: String,
    pub reason: String,
}

/// What is left out of a change stays as it is.
#[derive(Clone, Debug, Default, Deserialize, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct CollectionFields {
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", schema(max_length = 200))]
    pub title: Option<String>,
    /// Who made its levels. Empty text leaves no designer.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", schema(max_length = 200))]
    pub designer: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", schema(max_length = 5000))]
    pub description: Option<String>,
    /// In order. A map that is named twice keeps its first place.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", schema(max_items = 10_000, example = json!([1])))]
    pub map_ids: Option<Vec<i64>>,
    /// A change also applies to the maps that were imported with it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub visibility: Option<Visibility>,
    /// It is set on each of the owner's maps that the collection holds.
    #[serde(
        default,
        deserialize_with = "given",
        skip_serializing_if = "Option::is_none"
    )]
    #[cfg_attr(feature = "openapi", schema(value_type = Option<String>, format = DateTime))]
    pub solution_hidden_until: Option<Option<String>>,
}

#[derive(Clone, Debug, Deserialize, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct CreatedCollection {
    #[serde(flatten)]
    pub collection: Collection,
    /// Without a login: a bearer token that changes or deletes this collection. It is shown once.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub edit_token: Option<String>,
}

/// What became of each level of a file.
#[derive(Clone, Debug, Default, Deserialize, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct Import {
    /// Null if no level could be stored or was stored already.
    pub collection_id: Option<u64>,
    pub imported: Vec<Imported>,
    pub skipped: Vec<Skipped>,
    /// In an update: the levels that keep their maps.
    #[serde(default)]
    #[cfg_attr(feature = "openapi", schema(required))]
    pub unchanged: Vec<Imported>,
    /// In an update: the maps that have left the collection with no revision. They stay stored.
    #[serde(default)]
    #[cfg_attr(feature = "openapi", schema(required))]
    pub removed: Vec<u64>,
    /// The collection's, if it is private.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub share_key: Option<String>,
    /// Set by the client, for [`Import::as_sent`].
    #[doc(hidden)]
    #[serde(skip)]
    pub sent: Option<Box<RawValue>>,
}

impl Import {
    /// The service's own JSON, as [`Map::as_sent`](crate::Map::as_sent) gives it.
    pub fn as_sent(&self) -> Option<&str> {
        self.sent.as_deref().map(RawValue::get)
    }
}

/// A level that is now a stored map.
#[derive(Clone, Debug, Deserialize, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct Imported {
    /// Its place in the file, from 1.
    pub level: usize,
    /// Its map's.
    pub id: u64,
    #[cfg_attr(feature = "openapi", schema(value_type = String))]
    pub title: Option<String>,
    /// What had to change, if anything.
    pub note: Option<String>,
    /// In an update: the map that held this level before it changed.
    pub revises: Option<u64>,
}

/// A level that was not stored.
#[derive(Clone, Debug, Deserialize, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct Skipped {
    /// Its place in the file, from 1.
    pub level: usize,
    #[cfg_attr(feature = "openapi", schema(value_type = String))]
    pub title: Option<String>,
    /// `duplicate_map`, `box_on_storage`, `player_on_storage`, `too_large`, or the code of a map's error.
    pub code: String,
    pub reason: String,
    /// With `duplicate_map`: the stored map, which takes this level's place in the collection.
    pub existing_id: Option<u64>,
}
