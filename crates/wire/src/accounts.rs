//! Users, their logins and their rights. What holds a secret has no `Debug`.

use serde::{Deserialize, Serialize};

use crate::{Placing, Solution, Vote};

#[derive(Deserialize, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Credentials {
    #[cfg_attr(
        feature = "openapi",
        schema(pattern = "^[A-Za-z0-9][A-Za-z0-9_.-]{0,31}$")
    )]
    pub name: String,
    #[cfg_attr(feature = "openapi", schema(min_length = 8, max_length = 1024))]
    pub password: String,
}

#[derive(Deserialize, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct Registration {
    #[cfg_attr(
        feature = "openapi",
        schema(pattern = "^[A-Za-z0-9][A-Za-z0-9_.-]{0,31}$")
    )]
    pub name: String,
    #[cfg_attr(feature = "openapi", schema(min_length = 8, max_length = 1024))]
    pub password: String,
    /// The invite code, if the service has one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub invite: Option<String>,
}

impl Registration {
    pub fn new(Credentials { name, password }: Credentials, invite: Option<String>) -> Self {
        Self {
            name,
            password,
            invite,
        }
    }
}

/// The end of an account.
#[derive(Deserialize, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct AccountDeletion {
    pub password: String,
    /// `keep` by default.
    pub maps: Option<PublicMaps>,
}

impl AccountDeletion {
    pub fn new(password: String, maps: PublicMaps) -> Self {
        let maps = Some(maps);
        Self { password, maps }
    }
}

/// What becomes of a deleted user's public maps and collections. `keep`: they stay, with no author.
/// `delete`: they go, with other players' records and ratings of them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub enum PublicMaps {
    #[default]
    Keep,
    Delete,
}

#[derive(Debug, Default, Deserialize, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct Block {
    /// The blocked user is told this.
    #[cfg_attr(feature = "openapi", schema(max_length = 500))]
    pub reason: Option<String>,
}

#[derive(Clone, Deserialize, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct LoggedIn {
    /// Send it as `Authorization: Bearer TOKEN`.
    pub token: String,
    /// As it was registered.
    pub name: String,
    #[serde(default)]
    #[cfg_attr(feature = "openapi", schema(required))]
    pub moderator: bool,
}

#[derive(Deserialize, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct PasswordChange {
    /// The present one.
    pub password: String,
    #[cfg_attr(feature = "openapi", schema(min_length = 8, max_length = 1024))]
    pub new_password: String,
}

/// What anyone can know about a user.
#[derive(Clone, Debug, Deserialize, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct Profile {
    pub name: String,
    pub moderator: bool,
    pub blocked: bool,
    /// How many maps they have uploaded.
    pub maps: u32,
    /// How many maps they have solved.
    pub solved: u32,
    #[cfg_attr(feature = "openapi", schema(format = DateTime))]
    pub created_at: String,
}

/// A user, as a moderator sees them.
#[derive(Clone, Debug, Deserialize, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct ListedUser {
    #[serde(flatten)]
    pub profile: Profile,
    /// What they were told when they were blocked.
    pub block_reason: Option<String>,
}

/// What a caller may do to a map or collection.
#[derive(Clone, Copy, Debug, Deserialize, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct Rights {
    pub can_edit: bool,
    pub can_delete: bool,
}

/// What the caller may do to a map, and has done.
#[derive(Clone, Debug, Deserialize, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct Relation {
    #[serde(flatten)]
    pub rights: Rights,
    pub can_rate: bool,
    pub rating: Option<Vote>,
    /// Null until they have solved the map.
    pub placing: Option<Placing>,
    /// Their solution with the fewest pushes.
    pub record: Option<Solution>,
    /// Their solution with the fewest moves.
    pub record_by_moves: Option<Solution>,
    /// Whether their records are assisted.
    #[serde(default)]
    #[cfg_attr(feature = "openapi", schema(required))]
    pub record_assisted: bool,
    /// Whether the service has given them a hint or a solution, so that it marks their wins.
    #[serde(default)]
    #[cfg_attr(feature = "openapi", schema(required))]
    pub helped: bool,
    /// Whether solutions and hints are hidden from them now.
    #[serde(default)]
    #[cfg_attr(feature = "openapi", schema(required))]
    pub solution_hidden: bool,
}
