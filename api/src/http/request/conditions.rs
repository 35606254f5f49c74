//! ETags, and the `If-Match` and `If-None-Match` headers that name them.

use std::convert::Infallible;

use axum::body::Bytes;
use axum::extract::{FromRequestParts, Request};
use axum::http::StatusCode;
use axum::http::header::{CACHE_CONTROL, CONTENT_TYPE};
use axum::http::request::Parts;
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use headers::{ETag, HeaderMapExt, IfMatch, IfNoneMatch};
use serde::Serialize;
use sha2::{Digest, Sha256};

use crate::problem::Problem;
use crate::store::Refusal;

#[derive(Clone, Default, PartialEq)]
pub(crate) struct Conditions {
    if_match: Option<IfMatch>,
    if_none_match: Option<IfNoneMatch>,
}

impl<S: Sync> FromRequestParts<S> for Conditions {
    type Rejection = Infallible;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Self, Infallible> {
        Ok(Self {
            if_match: parts.headers.typed_get(),
            if_none_match: parts.headers.typed_get(),
        })
    }
}

impl Conditions {
    /// `body` with its ETag, or 304 if the client has it already.
    pub(crate) fn reply(&self, media_type: &str, body: impl Into<Bytes>) -> Response {
        let body = body.into();
        self.reply_with(etag("", &body), media_type, body)
    }

    /// As [`Self::reply`], with a weak tag, which holds for a compressed copy too.
    pub(crate) fn reply_weakly(&self, media_type: &str, body: Bytes) -> Response {
        self.reply_with(etag("W/", &body), media_type, body)
    }

    pub(crate) fn reply_json(&self, value: &impl Serialize) -> Response {
        self.reply("application/json", json(value))
    }

    fn reply_with(&self, tag: ETag, media_type: &str, body: Bytes) -> Response {
        let revalidate = [(CACHE_CONTROL, "no-cache")];
        let mut reply = if !self.matches(&tag) {
            return failed().into_response();
        } else if self.is_new(&tag) {
            (revalidate, [(CONTENT_TYPE, media_type)], body).into_response()
        } else {
            (StatusCode::NOT_MODIFIED, revalidate).into_response()
        };
        reply.headers_mut().typed_insert(tag);
        reply
    }

    /// Whether a map or collection may be changed. The store asks inside the write, so that of
    /// two requests with the same tag only one succeeds.
    pub(crate) fn test<T: Serialize>(&self) -> impl FnOnce(&T) -> bool + Send + use<T> {
        let conditions = (*self != Self::default()).then(|| self.clone());
        move |current| {
            conditions.is_none_or(|conditions| {
                let tag = etag("", &json(current));
                conditions.matches(&tag) && conditions.is_new(&tag)
            })
        }
    }

    /// Why a write with [`Self::test`] did nothing. With no condition, the thing has `gone`.
    pub(crate) fn failure(&self, gone: Problem) -> Problem {
        if *self == Self::default() {
            gone
        } else {
            failed()
        }
    }

    /// As [`Self::failure`], for a write that may also meet a duplicate.
    pub(crate) fn refusal(&self, refusal: Refusal, gone: Problem) -> Problem {
        match refusal {
            Refusal::Outdated => self.failure(gone),
            Refusal::Duplicate {
                map_id,
                existing_id,
            } => Problem::stays_private(map_id, existing_id),
        }
    }

    fn matches(&self, tag: &ETag) -> bool {
        self.if_match
            .as_ref()
            .is_none_or(|tags| tags.precondition_passes(tag))
    }

    fn is_new(&self, tag: &ETag) -> bool {
        self.if_none_match
            .as_ref()
            .is_none_or(|tags| tags.precondition_passes(tag))
    }
}

/// For routes with no ETag, which no tag can match.
pub(crate) async fn refuse_if_match(
    conditions: Conditions,
    request: Request,
    next: Next,
) -> Response {
    if conditions.if_match.is_none_or(|tags| tags.is_any()) {
        return next.run(request).await;
    }
    Problem::precondition_failed("this route has no ETag: send no `If-Match`").into_response()
}

fn failed() -> Problem {
    Problem::precondition_failed(
        "`If-Match` or `If-None-Match` does not hold: get the present ETag, and try again",
    )
}

fn etag(prefix: &str, body: &[u8]) -> ETag {
    let tag = format!("{prefix}\"{}\"", hex::encode(&Sha256::digest(body)[..12]));
    tag.parse().expect("hex digits make a valid tag")
}

fn json(value: &impl Serialize) -> Vec<u8> {
    serde_json::to_vec(value).expect("replies are plain data")
}
