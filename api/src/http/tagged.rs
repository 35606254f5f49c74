//! Replies that a client can keep, and ask about again.

use axum::body::Bytes;
use axum::http::header::{CACHE_CONTROL, CONTENT_TYPE, ETAG, IF_NONE_MATCH};
use axum::http::{HeaderMap, StatusCode};
use axum::response::{IntoResponse, Response};
use sha2::{Digest, Sha256};

/// `body` with an ETag, or 304 if the request shows that the client has it.
pub(super) fn tagged(request: &HeaderMap, media_type: &str, body: impl Into<Bytes>) -> Response {
    let body = body.into();
    let tag = format!("\"{}\"", hex::encode(&Sha256::digest(&body)[..12]));
    let lines = request.get_all(IF_NONE_MATCH).iter();
    let mut known = lines
        .filter_map(|line| line.to_str().ok())
        .flat_map(|line| line.split(','));
    // A proxy that compresses marks the tag as weak.
    let is_known = known.any(|known| [&*tag, "*"].contains(&known.trim().trim_start_matches("W/")));
    let headers = ([(ETAG, tag)], [(CACHE_CONTROL, "no-cache")]);
    if is_known {
        (StatusCode::NOT_MODIFIED, headers, ()).into_response()
    } else {
        (headers, [(CONTENT_TYPE, media_type)], body).into_response()
    }
}
