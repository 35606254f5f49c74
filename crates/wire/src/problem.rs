//! What the service says is wrong with a request or a map.

use std::fmt;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use sokoban_engine::Diagnostic;

/// Why a request failed.
#[derive(Clone, Debug, Deserialize, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct Problem {
    /// The name of the HTTP status.
    #[cfg_attr(feature = "openapi", schema(value_type = String))]
    pub title: Option<String>,
    #[serde(default)]
    #[cfg_attr(feature = "openapi", schema(required))]
    pub status: u16,
    /// A stable name for the cause.
    pub code: String,
    /// The cause and the remedy, for people.
    #[cfg_attr(feature = "openapi", schema(value_type = String))]
    pub detail: Option<String>,
    /// With `invalid_map`.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub errors: Vec<Finding>,
    /// With `duplicate_map` and `already_revised`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub existing_id: Option<u64>,
    /// With `invalid_solution`: the step that fails, from 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub step: Option<usize>,
    /// How long to wait before trying again. It travels in the `Retry-After` header.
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
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema), schema(as = Diagnostic))]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct Finding {
    pub code: String,
    /// From 1; null if it is about the whole map.
    pub line: Option<usize>,
    /// From 1; null if it is about the whole map.
    pub column: Option<usize>,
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
