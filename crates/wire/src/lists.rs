//! Lists and their orders.

use serde::{Deserialize, Serialize};

/// One page of a list.
#[derive(Clone, Debug, Deserialize, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct Page<T> {
    pub items: Vec<T>,
    /// Null on the last page.
    pub next_cursor: Option<String>,
}

/// An order of maps. Ties go to the newest.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(rename_all = "lowercase")]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub enum Sort {
    #[default]
    Newest,
    Top,
    Popular,
    Easiest,
    Hardest,
}

impl Sort {
    /// Its word in a query.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Newest => "newest",
            Self::Top => "top",
            Self::Popular => "popular",
            Self::Easiest => "easiest",
            Self::Hardest => "hardest",
        }
    }
}

/// A tag, and how many maps carry it.
#[derive(Clone, Debug, Deserialize, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct Tag {
    pub tag: String,
    pub maps: u32,
}
