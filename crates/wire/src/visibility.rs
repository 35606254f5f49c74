//! Who may see a map or collection.

use serde::{Deserialize, Serialize};

/// Who may see a map or collection.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(rename_all = "lowercase")]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub enum Visibility {
    #[default]
    Public,
    /// Its owner, moderators, and whoever has its `share_key`.
    Private,
}

impl Visibility {
    /// Its word in a query.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Public => "public",
            Self::Private => "private",
        }
    }

    pub fn is_private(self) -> bool {
        self == Self::Private
    }
}
