//! What can go wrong between a program and the service.

use std::time::Duration;

use sokoban_engine::InvalidMap;

use crate::{ConfigError, Problem};

const CHOOSE: &str = "choose another with --server URL or SOKOBAN_SERVER";

/// Why a request failed. Each message names the cause and the remedy.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Error {
    #[error(transparent)]
    Config(#[from] ConfigError),
    #[error(
        "`{address}`, from {origin}, is not a service address. Write it like {}",
        crate::client::DEFAULT_SERVER
    )]
    BadAddress { address: String, origin: String },
    #[error("the token holds characters that no token has. Copy it again")]
    BadToken,
    #[error(
        "cannot reach the service at {server}: it seems to be down ({cause}). Start it with `sokoban-server`, or {CHOOSE}"
    )]
    Down { server: String, cause: String },
    #[error("the service at {server} is too slow: timed out after {:.0} s. Try again later", .waited.as_secs_f64())]
    Slow { server: String, waited: Duration },
    #[error(
        "{variable} does not hold the address of an HTTP proxy. Correct it, or list the service in NO_PROXY"
    )]
    BadProxy { variable: &'static str },
    #[error("no secure connection to {server}: {cause}")]
    Tls { server: String, cause: String },
    #[error("{server} is not a Sokoban service ({cause}). Check the address, or {CHOOSE}")]
    NotSokoban { server: String, cause: String },
    #[error(
        "map {id} was not found: the service at {server} has no map with that id. Check the id, and the share link or --key if it is private"
    )]
    UnknownMap { server: String, id: u64 },
    #[error("the service sent an invalid map")]
    InvalidMap(#[source] InvalidMap),
    /// A login or a token could not be read from this machine, or not be kept on it.
    #[error("{0}")]
    Storage(String),
    #[error("the login is forgotten here, but the service could not revoke it")]
    NotRevoked(#[source] Box<Error>),
    /// The service would not give or keep a seat in a duel. `code` is the stable name of the cause.
    #[error("{message} [{code}]")]
    Duel { code: String, message: String },
    /// The service understood the request and said no.
    #[error("{0}")]
    Refused(Box<Problem>),
    #[error(
        "the service at {server} is too old to store a level that starts with a box or the player on a storage location. Ask its operator to upgrade it, or {CHOOSE}"
    )]
    NoCoveredMaps { server: String },
    /// A proxy, a firewall or a network's sign-in page answered in the service's place.
    #[error("cannot reach the service at {server}: {cause}")]
    Intercepted { server: String, cause: String },
    #[error("the service at {server} is too old to {to}. Ask its operator to upgrade it")]
    TooOld { server: String, to: &'static str },
    #[error(
        "the link leads to another service, {server}, which would be sent SOKOBAN_TOKEN. Unset that, or add --server with that address if you trust it"
    )]
    LinkToAnotherService { server: String },
}

impl Error {
    /// Whether the service is out of reach for now, so that trying later, or using a saved copy,
    /// makes sense.
    pub fn is_unavailable(&self) -> bool {
        matches!(
            self,
            Self::Down { .. } | Self::Slow { .. } | Self::Intercepted { .. }
        ) || self
            .problem()
            .is_some_and(|problem| problem.status >= 500 || problem.status == 429)
    }

    pub(crate) fn is_not_found(&self) -> bool {
        self.has_code("not_found")
    }

    pub(crate) fn is_stale_token(&self) -> bool {
        self.has_code("invalid_token")
    }

    pub(crate) fn has_code(&self, code: &str) -> bool {
        self.problem().is_some_and(|problem| problem.code == code)
    }

    /// The service's reasons, if it refused.
    pub fn problem(&self) -> Option<&Problem> {
        match self {
            Self::Refused(problem) => Some(problem),
            _ => None,
        }
    }
}
