//! The web site: its files, and one document for all of its pages.

mod pages;
mod preview;

use axum::extract::State;
use axum::http::header::{ACCEPT, CONTENT_SECURITY_POLICY, REFERRER_POLICY, VARY};
use axum::http::request::Parts;
use axum::http::{Method, StatusCode};
use axum::response::{Html, IntoResponse, Response};
use axum::routing::{MethodRouter, any};
use tower_http::compression::CompressionLayer;

use super::PREFIX;
use super::request::conditions::Conditions;
use crate::access::Viewer;
use crate::app::App;
use crate::config::Site;
use crate::problem::Problem;
use pages::Page;
use preview::Preview;

const DOCUMENT: &str = "index.html";

/// With no Trusted Types policy allowed, the browser refuses to parse any string as markup.
const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; \
    connect-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'; \
    require-trusted-types-for 'script'; trusted-types 'none'";

/// Answers every request that no route takes.
pub(super) fn fallback(site: Site) -> MethodRouter<App> {
    let handler = move |State(app): State<App>, conditions: Conditions, request: Parts| async move {
        let headers = [
            (VARY, "Accept-Encoding"),
            (CONTENT_SECURITY_POLICY, POLICY),
            (REFERRER_POLICY, "same-origin"),
        ];
        (headers, answer(&app, site, &conditions, &request).await)
    };
    any(handler).layer(CompressionLayer::new())
}

/// A file's name does not change with its content, so browsers must revalidate it on each load.
async fn answer(
    app: &App,
    site: Site,
    conditions: &Conditions,
    request: &Parts,
) -> Result<Response, Problem> {
    let (method, path) = (&request.method, request.uri.path());
    let no_route = || {
        Problem::not_found(format!(
            "there is no route {method} {path}: {PREFIX}/openapi.json lists the routes"
        ))
    };
    if !matches!(*method, Method::GET | Method::HEAD) {
        return Err(no_route());
    }
    let name = path.strip_prefix('/').unwrap_or(path);
    let preview = if let Some(page) = Page::at(path) {
        page.preview(app, &Viewer::of(request)).await
    } else if let Some(file) = site(name).filter(|_| name != DOCUMENT) {
        let mut media_type = file.metadata.mimetype().to_owned();
        if media_type.starts_with("text/") {
            media_type += "; charset=utf-8";
        }
        return Ok(conditions.reply_weakly(&media_type, file.data.into_owned().into()));
    } else if wants_a_page(request) && !path.starts_with("/api/") {
        None
    } else {
        return Err(no_route());
    };
    let document = site(DOCUMENT).ok_or_else(no_route)?;
    let html = |preview: Preview| preview.put_into(&String::from_utf8_lossy(&document.data));
    Ok(match preview {
        Some(preview) => conditions.reply_weakly("text/html; charset=utf-8", html(preview).into()),
        None => (
            StatusCode::NOT_FOUND,
            Html(html(Preview::titled("Nothing here"))),
        )
            .into_response(),
    })
}

fn wants_a_page(request: &Parts) -> bool {
    let accept = request.headers.get(ACCEPT);
    accept.is_some_and(|types| types.as_bytes().starts_with(b"text/html"))
}
