//! The web site's files.

use axum::http::header::{CONTENT_SECURITY_POLICY, CONTENT_TYPE};
use axum::http::{Method, Uri};
use axum::response::{IntoResponse, Response};

use super::PREFIX;
use super::problem::Problem;
use crate::config::Site;

const POLICY: &str = "default-src 'self'; base-uri 'none'; frame-ancestors 'none'";

/// Answers every request that no route takes.
pub(super) fn file(site: Site, method: &Method, uri: &Uri) -> Result<Response, Problem> {
    let name = match uri.path().trim_start_matches('/') {
        "" => "index.html",
        name => name,
    };
    let reads = matches!(*method, Method::GET | Method::HEAD);
    let file = site(name).filter(|_| reads).ok_or_else(|| {
        let path = uri.path();
        Problem::not_found(format!(
            "there is no route {method} {path}: {PREFIX}/openapi.json lists the routes"
        ))
    })?;
    let headers = [
        (CONTENT_TYPE, file.metadata.mimetype()),
        (CONTENT_SECURITY_POLICY, POLICY),
    ];
    Ok((headers, file.data).into_response())
}
