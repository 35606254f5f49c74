//! What the service says is wrong with a request or a map.

use std::fmt;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use sokoban_engine::Diagnostic;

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
