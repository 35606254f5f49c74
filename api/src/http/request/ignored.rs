//! Fields and parameters that a route does not take. The reply names them in `X-Ignored`.
//!
//! A route takes the query parameters that the OpenAPI document lists for it. The extractors of
//! bodies report the fields that they have no use for.

use std::collections::{BTreeMap, HashMap};
use std::sync::{Arc, Mutex, PoisonError};

use axum::body::{HttpBody, to_bytes};
use axum::extract::{FromRequestParts, MatchedPath, Request, State};
use axum::http::request::Parts;
use axum::http::{HeaderValue, Method, StatusCode};
use axum::middleware::Next;
use axum::response::Response;
use serde::de::IgnoredAny;
use utoipa::openapi::path::{Operation, ParameterIn};
use utoipa::openapi::{OpenApi, RefOr};

use super::promises;
use crate::problem::Problem;

/// With these, the header stays within the 4 KiB that a proxy allows for all of a reply's headers.
const MAX_NAMES: usize = 20;
const MAX_NAME_BYTES: usize = 40;

/// The largest unwanted body whose fields are named.
const MAX_UNWANTED_BYTES: u64 = 32 << 10;

/// What one method of one route takes.
struct Inputs {
    method: Method,
    parameters: Vec<String>,
    has_body: bool,
}

impl Inputs {
    fn of(method: Method, operation: &Operation) -> Self {
        let parameters = operation.parameters.iter().flatten();
        let parameters = parameters.filter_map(|parameter| match parameter {
            RefOr::T(it) if it.parameter_in == ParameterIn::Query => Some(it.name.clone()),
            _ => None,
        });
        Self {
            method,
            parameters: parameters.collect(),
            has_body: operation.request_body.is_some(),
        }
    }
}

/// The inputs of each route, by its path.
pub(crate) struct Routes(HashMap<String, Vec<Inputs>>);

impl Routes {
    pub(crate) fn of(document: &OpenApi) -> Arc<Self> {
        let routes = document.paths.paths.iter().map(|(path, item)| {
            let operations = [
                (Method::GET, &item.get),
                (Method::HEAD, &item.get),
                (Method::POST, &item.post),
                (Method::PUT, &item.put),
                (Method::PATCH, &item.patch),
                (Method::DELETE, &item.delete),
            ];
            let inputs = operations
                .into_iter()
                .filter_map(|(method, operation)| Some(Inputs::of(method, operation.as_ref()?)));
            (path.clone(), inputs.collect())
        });
        Arc::new(Self(routes.collect()))
    }

    fn inputs(&self, path: &str, method: &Method) -> Option<&Inputs> {
        let mut methods = self.0.get(path)?.iter();
        methods.find(|inputs| inputs.method == method)
    }
}

/// The names that one request's route has not taken, as they will stand in the header.
#[derive(Clone, Default)]
pub(crate) struct Ignored(Arc<Mutex<Vec<String>>>);

impl Ignored {
    pub(crate) fn of(request: &Parts) -> Self {
        request.extensions.get().cloned().unwrap_or_default()
    }

    /// Notes a field that the route does not know, or fails if ignoring it would do harm.
    pub(crate) fn field(&self, name: &str, value: &str) -> Result<(), Problem> {
        promises::check_field(name, value)?;
        self.note(name);
        Ok(())
    }

    pub(crate) fn note(&self, name: &str) {
        let mut names = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if names.len() > MAX_NAMES {
            return;
        }
        let start = &name[..name.floor_char_boundary(MAX_NAME_BYTES)];
        let mut shown: String = form_urlencoded::byte_serialize(start.as_bytes()).collect();
        // A plus here stands for a space, which only a decoder of forms would know.
        shown = shown.replace('+', "%20");
        if start != name {
            shown += "...";
        } else if name.is_empty() {
            shown += "\"\"";
        }
        if !names.contains(&shown) {
            let is_full = names.len() == MAX_NAMES;
            names.push(if is_full { "...".to_owned() } else { shown });
        }
    }

    fn header(&self) -> Option<HeaderValue> {
        let names = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let list = Some(names.join(", ")).filter(|list| !list.is_empty());
        list?.try_into().ok()
    }
}

impl<S: Sync> FromRequestParts<S> for Ignored {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Self, Problem> {
        Ok(Self::of(parts))
    }
}

pub(crate) async fn report(
    State(routes): State<Arc<Routes>>,
    path: MatchedPath,
    mut request: Request,
    next: Next,
) -> Result<Response, Problem> {
    let is_bare = request.uri().query().is_none() && request.body().size_hint().exact() == Some(0);
    let inputs = routes.inputs(path.as_str(), request.method());
    let Some(inputs) = inputs.filter(|_| !is_bare) else {
        return Ok(next.run(request).await);
    };
    let ignored = Ignored::default();
    let query = request.uri().query().unwrap_or_default();
    for pair in query.split('&') {
        if let Some((name, value)) = form_urlencoded::parse(pair.as_bytes()).next()
            && !inputs.parameters.iter().any(|known| *known == name)
        {
            // A name alone, as in `?private`, is a switch.
            let value = if pair.contains('=') {
                value
            } else {
                "true".into()
            };
            promises::check_parameter(path.as_str(), &name, &value)?;
            ignored.field(&name, &value)?;
        }
    }
    if !inputs.has_body {
        note_unwanted_body(&mut request, &ignored).await;
    }
    request.extensions_mut().insert(ignored.clone());
    let mut response = next.run(request).await;
    // A route that refuses unknown names has not ignored them.
    if let Some(names) = ignored.header()
        && response.status() != StatusCode::BAD_REQUEST
    {
        response.headers_mut().insert("x-ignored", names);
    }
    Ok(response)
}

/// Names the fields of a small JSON object, and any other body as `body`.
async fn note_unwanted_body(request: &mut Request, ignored: &Ignored) {
    let fields: Option<BTreeMap<String, IgnoredAny>> = match request.body().size_hint().exact() {
        // A chunked body may well be empty.
        Some(0) | None => return,
        Some(..=MAX_UNWANTED_BYTES) => {
            let bytes = to_bytes(std::mem::take(request.body_mut()), usize::MAX).await;
            serde_json::from_slice(&bytes.unwrap_or_default()).ok()
        }
        Some(_) => None,
    };
    match fields {
        Some(fields) => fields.keys().for_each(|name| ignored.note(name)),
        None => ignored.note("body"),
    }
}
