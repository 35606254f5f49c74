//! What can go wrong between a program and the service.

use std::fmt;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use sokoban_engine::{Diagnostic, InvalidMap};

use crate::ConfigError;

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
        crate::DEFAULT_SERVER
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
        "no secure connection to {server} ({cause}). Check its certificate, and whether the address should start with http://"
    )]
    Tls { server: String, cause: String },
    #[error("{server} is not a Sokoban service ({cause}). Check the address, or {CHOOSE}")]
    NotSokoban { server: String, cause: String },
    #[error(
        "map {id} was not found: the service at {server} has no map with that id. Check the id"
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
}

impl Error {
    /// Whether the service is out of reach for now, so that trying later, or using a saved copy,
    /// makes sense.
    pub fn is_unavailable(&self) -> bool {
        matches!(self, Self::Down { .. } | Self::Slow { .. })
            || self
                .problem()
                .is_some_and(|problem| problem.status >= 500 || problem.status == 429)
    }

    pub(crate) fn is_not_found(&self) -> bool {
        self.problem().is_some_and(|problem| problem.status == 404)
    }

    pub(crate) fn is_stale_token(&self) -> bool {
        self.problem()
            .is_some_and(|problem| problem.code == "invalid_token")
    }

    /// The service's reasons, if it refused.
    pub fn problem(&self) -> Option<&Problem> {
        match self {
            Self::Refused(problem) => Some(problem),
            _ => None,
        }
    }
}

/// An RFC 9457 problem document.
#[derive(Clone, Debug, Deserialize)]
#[non_exhaustive]
pub struct Problem {
    /// The HTTP status.
    #[serde(skip)]
    pub status: u16,
    /// The stable name of the cause, such as `duplicate_map`.
    pub code: String,
    /// The kind of problem, in words.
    pub title: Option<String>,
    /// This problem, in words.
    pub detail: Option<String>,
    /// The faults of an invalid map.
    #[serde(default)]
    pub errors: Vec<Finding>,
    /// The stored map that an upload duplicates.
    pub existing_id: Option<u64>,
    /// How long to wait before trying again.
    #[serde(skip)]
    pub retry_after: Option<Duration>,
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // The service speaks of headers and routes, but here the remedy is a command.
        let words = match &*self.code {
            "login_required" => {
                Some("this needs a login. Run `sokoban login` or `sokoban register`")
            }
            "invalid_token" => Some(
                "the login or token is no longer valid. Run `sokoban login`, or `sokoban logout` to go on without one",
            ),
            _ => self.detail.as_deref().or(self.title.as_deref()),
        };
        let words = words.map_or("no reason given", |words| words.trim_end_matches('.'));
        let verb = if self.status >= 500 {
            "failed"
        } else {
            "refused"
        };
        write!(f, "the service {verb}: {words} [{}]", self.code)?;
        if let Some(wait) = self.retry_after {
            write!(f, ". Try again in {} s", wait.as_secs())?;
        }
        self.errors
            .iter()
            .try_for_each(|error| write!(f, "\n{error}"))
    }
}

/// An error or warning about a map.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[non_exhaustive]
pub struct Finding {
    /// The stable name of its kind.
    pub code: String,
    /// The line at fault, from 1.
    pub line: Option<usize>,
    /// The column at fault, from 1.
    pub column: Option<usize>,
    /// The cause and the remedy.
    pub message: String,
}

impl Finding {
    /// A finding about a whole map.
    pub fn new(code: &str, message: String) -> Self {
        Self {
            code: code.to_owned(),
            line: None,
            column: None,
            message,
        }
    }
}

impl From<&Diagnostic> for Finding {
    fn from(diagnostic: &Diagnostic) -> Self {
        Self {
            code: diagnostic.code.as_str().to_owned(),
            line: diagnostic.line(),
            column: diagnostic.column(),
            message: diagnostic.message.clone(),
        }
    }
}

impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let (Some(line), Some(column)) = (self.line, self.column) {
            write!(f, "line {line}, column {column}: ")?;
        }
        write!(f, "{} [{}]", self.message, self.code)
    }
}
