//! What every request gets: an id, a line in the log and a place in the metrics.

use std::sync::LazyLock;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Instant;

use axum::extract::{MatchedPath, Request, State};
use axum::http::HeaderValue;
use axum::http::header::X_CONTENT_TYPE_OPTIONS;
use axum::middleware::Next;
use axum::response::Response;
use sokoban_engine::printable;
use tracing::Instrument;

use super::client::Client;
use crate::app::App;
use crate::secrets::random_hex;

const REQUEST_ID: &str = "x-request-id";
const METHODS: [&str; 7] = ["GET", "HEAD", "POST", "PUT", "PATCH", "DELETE", "OPTIONS"];

pub(crate) async fn observe(
    State(app): State<App>,
    client: Client,
    request: Request,
    next: Next,
) -> Response {
    let start = Instant::now();
    let id = request_id(&request);
    let method = METHODS.into_iter().find(|&name| request.method() == name);
    let method = method.unwrap_or("other");
    let route = request.extensions().get::<MatchedPath>().cloned();
    let uri = request.uri().clone();

    // At the highest level, so that errors carry the id whatever is logged.
    let span = tracing::error_span!("request", %id);
    let mut response = next.run(request).instrument(span.clone()).await;

    let (status, took) = (response.status(), start.elapsed());
    let route = route.as_ref().map_or("other", MatchedPath::as_str);
    app.metrics
        .count_request(method, route, status.as_str(), took);
    span.in_scope(|| {
        let status = status.as_u16();
        tracing::info!(%client, status, ?took, "{method} {:.200}", printable(uri.path()));
    });
    let headers = response.headers_mut();
    headers.insert(X_CONTENT_TYPE_OPTIONS, HeaderValue::from_static("nosniff"));
    if let Ok(id) = HeaderValue::try_from(id) {
        headers.insert(REQUEST_ID, id);
    }
    response
}

/// The id that the request came with, if it is fit for a log, or else a new one.
fn request_id(request: &Request) -> String {
    static RUN: LazyLock<String> = LazyLock::new(random_hex::<4>);
    static COUNT: AtomicU64 = AtomicU64::new(1);

    let is_plain = |c: char| c.is_ascii_alphanumeric() || "-_.".contains(c);
    match request.headers().get(REQUEST_ID).map(HeaderValue::to_str) {
        Some(Ok(id)) if (1..=64).contains(&id.len()) && id.chars().all(is_plain) => id.to_owned(),
        _ => format!("{}-{}", *RUN, COUNT.fetch_add(1, Ordering::Relaxed)),
    }
}
