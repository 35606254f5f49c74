//! The service itself.

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Deserialize, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct Service {
    pub version: String,
    /// Whether uploads need a login.
    pub require_login: bool,
    /// Whether registering needs an invite code.
    #[serde(default)]
    #[cfg_attr(feature = "openapi", schema(required))]
    pub invite_required: bool,
    /// The collection of the maps that the service came with, if it has them.
    pub starter_collection_id: Option<u64>,
}

#[derive(Clone, Debug, Deserialize, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct Health {
    /// Always `ok`.
    pub status: String,
}
