//! The web site: its files, and one document for all of its pages.

mod delivery;
mod pages;
mod preview;

use std::collections::HashMap;
use std::sync::{Arc, Mutex, PoisonError};

use axum::extract::{Request, State};
use axum::http::header::ACCEPT;
use axum::http::request::Parts;
use axum::http::{Method, StatusCode};
use axum::response::Response;
use axum::routing::{MethodRouter, any};

use super::PREFIX;
use super::problem::Problem;
use crate::app::App;
use crate::config::Site;
use delivery::Resource;
use pages::Page;
use preview::Preview;

const DOCUMENT: &str = "index.html";

/// Answers every request that no route takes.
pub(super) fn fallback(site: Site) -> MethodRouter<App> {
    let files = Arc::new(Files {
        site,
        prepared: Mutex::default(),
    });
    any(move |State(app): State<App>, request: Request| async move {
        answer(&app, &files, &request.into_parts().0).await
    })
}

async fn answer(app: &App, files: &Files, request: &Parts) -> Result<Response, Problem> {
    let (method, path) = (&request.method, request.uri.path());
    let no_route = || {
        Problem::not_found(format!(
            "there is no route {method} {path}: {PREFIX}/openapi.json lists the routes"
        ))
    };
    if !matches!(*method, Method::GET | Method::HEAD) {
        return Err(no_route());
    }
    let preview = if let Some(page) = Page::at(path) {
        page.preview(app).await
    } else if let Some(file) = files.get(path.strip_prefix('/').unwrap_or(path)) {
        return Ok(file.reply(StatusCode::OK, &request.headers));
    } else if wants_a_page(request) && !path.starts_with("/api/") {
        None
    } else {
        return Err(no_route());
    };
    let (status, preview) = match preview {
        Some(preview) => (StatusCode::OK, preview),
        None => (StatusCode::NOT_FOUND, Preview::titled("Nothing here")),
    };
    let document = (files.site)(DOCUMENT).ok_or_else(no_route)?;
    let html = preview.put_into(&String::from_utf8_lossy(&document.data));
    Ok(Resource::new("text/html", html.into()).reply(status, &request.headers))
}

fn wants_a_page(request: &Parts) -> bool {
    let accept = request.headers.get(ACCEPT);
    accept.is_some_and(|types| types.as_bytes().starts_with(b"text/html"))
}

/// The embedded files, each compressed once.
struct Files {
    site: Site,
    prepared: Mutex<HashMap<[u8; 32], Arc<Resource>>>,
}

impl Files {
    fn get(&self, name: &str) -> Option<Arc<Resource>> {
        let file = (self.site)(name).filter(|_| name != DOCUMENT)?;
        let mut prepared = self.prepared.lock().unwrap_or_else(PoisonError::into_inner);
        // By content, since many spellings of a path may lead to one file.
        let resource = prepared.entry(file.metadata.sha256_hash());
        let prepare = || Resource::new(file.metadata.mimetype(), file.data.to_vec().into());
        Some(resource.or_insert_with(|| Arc::new(prepare())).clone())
    }
}
