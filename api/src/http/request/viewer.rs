//! The token and the share key of a request, and the headers of a reply that they opened.

use std::convert::Infallible;

use axum::extract::{FromRequestParts, Query, Request};
use axum::http::HeaderValue;
use axum::http::header::{AUTHORIZATION, CACHE_CONTROL};
use axum::http::request::Parts;
use axum::middleware::Next;
use axum::response::Response;
use headers::authorization::Bearer;
use headers::{Authorization, HeaderMapExt};
use serde::Deserialize;
use utoipa::IntoParams;

use crate::access::{Exposure, Viewer};

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub(crate) struct KeyParam {
    /// The `share_key` of a private map or collection. A collection's also opens its owner's maps in it.
    key: Option<String>,
}

impl Viewer {
    pub(crate) fn of(parts: &Parts) -> Self {
        let token: Option<Authorization<Bearer>> = parts.headers.typed_get();
        let query = Query::<KeyParam>::try_from_uri(&parts.uri).ok();
        Self {
            token: token.map(|header| header.token().to_owned()),
            key: query.and_then(|Query(query)| query.key),
            exposure: parts.extensions.get().cloned(),
        }
    }
}

impl<S: Sync> FromRequestParts<S> for Viewer {
    type Rejection = Infallible;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Self, Infallible> {
        Ok(Self::of(parts))
    }
}

/// Keeps every reply that shows something private out of caches and search engines.
pub(crate) async fn keep_private(mut request: Request, next: Next) -> Response {
    if request.uri().query().is_none() && !request.headers().contains_key(AUTHORIZATION) {
        return next.run(request).await;
    }
    let exposure = Exposure::default();
    request.extensions_mut().insert(exposure.clone());
    let mut response = next.run(request).await;
    if exposure.happened() {
        let headers = response.headers_mut();
        headers.insert(CACHE_CONTROL, HeaderValue::from_static("private, no-store"));
        headers.insert("x-robots-tag", HeaderValue::from_static("noindex"));
    }
    response
}
