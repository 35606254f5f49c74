//! Parts of a request, with a problem document where axum would answer in plain text.

use std::error::Error;
use std::time::Duration;

use axum::body::{Body, Bytes};
use axum::extract::{FromRequestParts, Path};
use axum::http::StatusCode;
use axum::http::request::Parts;
use http_body_util::BodyExt;
use serde::de::DeserializeOwned;

use super::problem::Problem;

const BODY_TIMEOUT: Duration = Duration::from_secs(60);

/// How much of an oversized body is read and thrown away. Closing on a client that is still
/// sending resets the connection, and it would never see the 413.
const DRAIN_BYTES: usize = 32 << 20;

/// The `{id}` of a path.
#[derive(utoipa::IntoParams)]
#[into_params(names("id"), parameter_in = Path)]
pub(super) struct MapId(
    /// The map's id.
    pub(super) i64,
);

impl<S: Send + Sync> FromRequestParts<S> for MapId {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, state: &S) -> Result<Self, Problem> {
        match Path::from_request_parts(parts, state).await {
            Ok(Path(id)) => Ok(Self(id)),
            Err(_) => Err(Problem::not_found(
                "there is no such map: an id is a whole number",
            )),
        }
    }
}

/// The query string.
pub(super) struct Params<T>(pub(super) T);

impl<T: DeserializeOwned, S: Sync> FromRequestParts<S> for Params<T> {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Self, Problem> {
        match axum::extract::Query::try_from_uri(&parts.uri) {
            Ok(query) => Ok(Self(query.0)),
            Err(rejection) => {
                let cause = rejection.source().unwrap_or(&rejection);
                Err(Problem::bad_request(format!(
                    "the query is not valid: {cause}"
                )))
            }
        }
    }
}

/// Reads a whole body of at most `limit` bytes.
pub(super) async fn read_body(body: Body, limit: usize) -> Result<Bytes, Problem> {
    let read = tokio::time::timeout(BODY_TIMEOUT, collect(body, limit)).await;
    read.unwrap_or_else(|_| {
        let detail = format!("the body took over {} s to arrive", BODY_TIMEOUT.as_secs());
        Err(Problem::new(StatusCode::REQUEST_TIMEOUT, "timeout", detail))
    })
}

async fn collect(mut body: Body, limit: usize) -> Result<Bytes, Problem> {
    let mut kept = Vec::new();
    let mut length = 0;
    while length <= limit + DRAIN_BYTES
        && let Some(frame) = body.frame().await
    {
        let cut_short = |error| Problem::bad_request(format!("the body was cut short: {error}"));
        let data = frame.map_err(cut_short)?.into_data().unwrap_or_default();
        length += data.len();
        if length <= limit {
            kept.extend_from_slice(&data);
        }
    }
    if length > limit {
        let detail = format!("the request is over {} KiB, the limit here", limit / 1024);
        return Err(Problem::new(
            StatusCode::PAYLOAD_TOO_LARGE,
            "too_large",
            detail,
        ));
    }
    Ok(kept.into())
}
