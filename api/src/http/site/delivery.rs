//! The headers, compression and revalidation that every file and page of the site gets.

use std::io::Write;
use std::sync::OnceLock;

use axum::body::Bytes;
use axum::http::header::{
    ACCEPT_ENCODING, CONTENT_ENCODING, CONTENT_SECURITY_POLICY, CONTENT_TYPE, REFERRER_POLICY, VARY,
};
use axum::http::{HeaderMap, StatusCode};
use axum::response::{IntoResponse, Response};
use flate2::Compression;
use flate2::write::GzEncoder;

use crate::http::tagged::tagged;

/// With no Trusted Types policy allowed, the browser refuses to parse any string as markup.
const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; \
    connect-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'; \
    require-trusted-types-for 'script'; trusted-types 'none'";

pub(super) struct Resource {
    content_type: String,
    plain: Bytes,
    gzipped: OnceLock<Option<Bytes>>,
}

impl Resource {
    pub(super) fn new(media_type: &str, plain: Bytes) -> Self {
        let is_text = media_type.starts_with("text/");
        let charset = if is_text { "; charset=utf-8" } else { "" };
        Self {
            content_type: format!("{media_type}{charset}"),
            plain,
            gzipped: OnceLock::new(),
        }
    }

    pub(super) fn reply(&self, status: StatusCode, request: &HeaderMap) -> Response {
        let gzipped = takes_gzip(request).then(|| self.gzipped()).flatten();
        let encoding = gzipped.is_some().then_some([(CONTENT_ENCODING, "gzip")]);
        let body = gzipped.unwrap_or_else(|| self.plain.clone());
        // Names do not change with content, so an upgrade shows only if browsers ask each time.
        let response = if status.is_success() {
            tagged(request, &self.content_type, body)
        } else {
            (status, [(CONTENT_TYPE, self.content_type.as_str())], body).into_response()
        };
        let headers = [
            (VARY, "Accept-Encoding"),
            (CONTENT_SECURITY_POLICY, POLICY),
            (REFERRER_POLICY, "same-origin"),
        ];
        let encoding = encoding.filter(|_| response.status() != StatusCode::NOT_MODIFIED);
        (headers, encoding, response).into_response()
    }

    fn gzipped(&self) -> Option<Bytes> {
        let compress = || {
            let mut encoder = GzEncoder::new(Vec::new(), Compression::default());
            encoder.write_all(&self.plain).ok()?;
            encoder.finish().ok().map(Bytes::from)
        };
        self.gzipped.get_or_init(compress).clone()
    }
}

fn takes_gzip(request: &HeaderMap) -> bool {
    let lines = request.get_all(ACCEPT_ENCODING).iter();
    lines
        .filter_map(|line| line.to_str().ok())
        .flat_map(|line| line.split(','))
        .any(allows_gzip)
}

fn allows_gzip(item: &str) -> bool {
    let (coding, weight) = item.split_once(';').unwrap_or((item, "q=1"));
    let weight = weight.split_once('=').map(|(_, q)| q.trim().parse::<f32>());
    coding.trim().eq_ignore_ascii_case("gzip") && matches!(weight, Some(Ok(q)) if q > 0.0)
}
