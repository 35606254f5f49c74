//! The one error type of the API: an RFC 9457 problem document.

use std::fmt::Display;
use std::time::Duration;

use axum::Json;
use axum::http::header::{ACCEPT_ENCODING, CONTENT_TYPE, RETRY_AFTER, WWW_AUTHENTICATE};
use axum::http::{HeaderValue, StatusCode};
use axum::response::{IntoResponse, Response};
use sokoban_engine::{ReplayError, printable};
use sokoban_wire::{Finding, Unplayable};

use crate::gate::GateError;
use crate::store;

pub(crate) const MEDIA_TYPE: &str = "application/problem+json";
const RETRY_SECONDS: u64 = 5;

/// Why a request failed.
#[derive(Debug)]
pub(crate) struct Problem(Box<sokoban_wire::Problem>);

impl Problem {
    pub(crate) fn new(status: StatusCode, code: &str, detail: impl Display) -> Self {
        Self(Box::new(sokoban_wire::Problem {
            title: status.canonical_reason().map(str::to_owned),
            status: status.as_u16(),
            code: code.to_owned(),
            // It may quote the request, and clients print it.
            detail: Some(printable(&detail.to_string())),
            errors: Vec::new(),
            existing_id: None,
            step: None,
            retry_after: None,
        }))
    }

    pub(crate) fn bad_request(detail: impl Display) -> Self {
        Self::new(StatusCode::BAD_REQUEST, "bad_request", detail)
    }

    pub(crate) fn not_found(detail: impl Display) -> Self {
        Self::new(StatusCode::NOT_FOUND, "not_found", detail)
    }

    pub(crate) fn no_map(id: i64) -> Self {
        Self::not_found(format!("there is no map {id}"))
    }

    pub(crate) fn no_collection(id: i64) -> Self {
        Self::not_found(format!("there is no collection {id}"))
    }

    pub(crate) fn no_user(name: &str) -> Self {
        Self::not_found(format!("there is no user {name}"))
    }

    pub(crate) fn forbidden(detail: impl Display) -> Self {
        Self::new(StatusCode::FORBIDDEN, "forbidden", detail)
    }

    pub(crate) fn too_large(detail: impl Display) -> Self {
        Self::new(StatusCode::PAYLOAD_TOO_LARGE, "too_large", detail)
    }

    pub(crate) fn precondition_failed(detail: &str) -> Self {
        Self::new(
            StatusCode::PRECONDITION_FAILED,
            "precondition_failed",
            detail,
        )
    }

    pub(crate) fn unsupported_encoding(remedy: &str) -> Self {
        let detail = format!("the service takes nothing compressed: {remedy}");
        Self::new(
            StatusCode::UNSUPPORTED_MEDIA_TYPE,
            "unsupported_encoding",
            detail,
        )
    }

    pub(crate) fn unavailable(cause: &str) -> Self {
        let detail = format!("{cause}: try again shortly");
        Self::new(StatusCode::SERVICE_UNAVAILABLE, "unavailable", detail)
    }

    pub(crate) fn retry_after(mut self, seconds: u64) -> Self {
        self.0.retry_after = Some(Duration::from_secs(seconds));
        self
    }

    pub(crate) fn unprocessable(code: &'static str, detail: impl Display) -> Self {
        Self::new(StatusCode::UNPROCESSABLE_ENTITY, code, detail)
    }

    pub(crate) fn invalid_solution(cause: impl Display) -> Self {
        Self::unprocessable("invalid_solution", format!("the solution fails: {cause}"))
    }

    pub(crate) fn duplicate_map(existing_id: i64, has_solution: bool) -> Self {
        let mut detail = format!("this puzzle is already stored, as map {existing_id}");
        if has_solution {
            detail += "; the solution was not used: submit it to that map";
        }
        let mut problem = Self::new(StatusCode::CONFLICT, "duplicate_map", detail);
        problem.0.existing_id = Some(existing_id as u64);
        problem
    }

    pub(crate) fn stays_private(id: i64, existing_id: i64) -> Self {
        let detail = format!(
            "map {id} cannot be made public, since its puzzle is already stored, as map \
             {existing_id}. Nothing was changed"
        );
        let mut problem = Self::new(StatusCode::CONFLICT, "duplicate_map", detail);
        problem.0.existing_id = Some(existing_id as u64);
        problem
    }

    pub(crate) fn already_revised(id: i64, revised_by: i64) -> Self {
        let detail = format!("map {id} has a revision already: revise map {revised_by} instead");
        let mut problem = Self::new(StatusCode::CONFLICT, "already_revised", detail);
        problem.0.existing_id = Some(revised_by as u64);
        problem
    }

    pub(crate) fn not_xop(id: u64, remedy: &str) -> Self {
        let detail = format!(
            "map {id} starts with a box or the player on a storage location, \
             which XOP cannot write: {remedy}"
        );
        Self::new(StatusCode::CONFLICT, "not_xop", detail)
    }

    pub(crate) fn invalid_map(errors: Vec<Finding>) -> Self {
        let first = errors.first().map(ToString::to_string).unwrap_or_default();
        let mut problem =
            Self::unprocessable("invalid_map", format!("the map is not valid: {first}"));
        problem.0.errors = errors;
        problem
    }

    /// The cause is logged, and not shown to the client.
    pub(crate) fn internal(cause: impl Display) -> Self {
        tracing::error!(cause = printable(&cause.to_string()), "a request failed");
        let detail = "the service failed; its log has the cause";
        Self::new(StatusCode::INTERNAL_SERVER_ERROR, "internal", detail)
    }
}

impl From<ReplayError> for Problem {
    fn from(error: ReplayError) -> Self {
        let mut problem = Self::invalid_solution(&error);
        problem.0.step = Some(error.step());
        problem
    }
}

impl From<store::Error> for Problem {
    fn from(error: store::Error) -> Self {
        match error.temporary_cause() {
            Some(cause) => {
                tracing::warn!(%error, "the database is unavailable");
                Self::unavailable(cause)
            }
            None => Self::internal(error),
        }
    }
}

/// A stored map was valid when it was stored.
impl From<Unplayable> for Problem {
    fn from(error: Unplayable) -> Self {
        Self::internal(error)
    }
}

impl From<GateError> for Problem {
    fn from(error: GateError) -> Self {
        match error {
            GateError::Busy => Self::unavailable("the service is overloaded"),
            GateError::Panicked(error) => error.into(),
        }
    }
}

impl From<tokio::task::JoinError> for Problem {
    fn from(error: tokio::task::JoinError) -> Self {
        Self::internal(error)
    }
}

impl IntoResponse for Problem {
    fn into_response(self) -> Response {
        let status =
            StatusCode::from_u16(self.0.status).unwrap_or(StatusCode::INTERNAL_SERVER_ERROR);
        let retry_seconds = self
            .0
            .retry_after
            .map_or(RETRY_SECONDS, |wait| wait.as_secs());
        let mut response = (status, [(CONTENT_TYPE, MEDIA_TYPE)], Json(self.0)).into_response();
        let (name, value) = match status {
            StatusCode::UNAUTHORIZED => (WWW_AUTHENTICATE, HeaderValue::from_static("Bearer")),
            StatusCode::UNSUPPORTED_MEDIA_TYPE => {
                (ACCEPT_ENCODING, HeaderValue::from_static("identity"))
            }
            StatusCode::TOO_MANY_REQUESTS | StatusCode::SERVICE_UNAVAILABLE => {
                (RETRY_AFTER, retry_seconds.into())
            }
            _ => return response,
        };
        response.headers_mut().insert(name, value);
        response
    }
}
