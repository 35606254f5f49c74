//! Pages of other sites may read, and only read. tower-http's layer would also let them see the
//! answers to the writes that a browser sends without asking.

use axum::extract::Request;
use axum::http::header::{
    ACCESS_CONTROL_ALLOW_HEADERS, ACCESS_CONTROL_ALLOW_METHODS, ACCESS_CONTROL_ALLOW_ORIGIN,
    ACCESS_CONTROL_EXPOSE_HEADERS, ACCESS_CONTROL_MAX_AGE, ACCESS_CONTROL_REQUEST_METHOD,
};
use axum::http::{Method, StatusCode};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};

use crate::http::PREFIX;

pub(crate) async fn allow_reads(request: Request, next: Next) -> Response {
    let is_api = request.uri().path().starts_with(PREFIX);
    let is_preflight = request
        .headers()
        .contains_key(ACCESS_CONTROL_REQUEST_METHOD);
    match *request.method() {
        Method::GET | Method::HEAD if is_api => {
            let headers = [
                (ACCESS_CONTROL_ALLOW_ORIGIN, "*"),
                (
                    ACCESS_CONTROL_EXPOSE_HEADERS,
                    "etag, retry-after, x-ignored, x-request-id",
                ),
            ];
            (headers, next.run(request).await).into_response()
        }
        Method::OPTIONS if is_api && is_preflight => {
            let headers = [
                (ACCESS_CONTROL_ALLOW_ORIGIN, "*"),
                (ACCESS_CONTROL_ALLOW_METHODS, "GET, HEAD"),
                (ACCESS_CONTROL_ALLOW_HEADERS, "if-none-match"),
                (ACCESS_CONTROL_MAX_AGE, "86400"),
            ];
            (StatusCode::NO_CONTENT, headers).into_response()
        }
        _ => next.run(request).await,
    }
}
