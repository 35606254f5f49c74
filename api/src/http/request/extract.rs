//! Parts of a request, with a problem document where axum would answer in plain text.

use std::collections::HashMap;
use std::error::Error;
use std::sync::Arc;

use axum::extract::{FromRequest, FromRequestParts, RawPathParams, Request};
use axum::http::request::Parts;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Deserializer};
use serde_json::value::RawValue;
use sokoban_wire::{Collection, Map};
use utoipa::IntoParams;
use utoipa::openapi::path::{Parameter, ParameterIn};

use super::ignored::Ignored;
use super::promises::is_promise;
use super::viewer::KeyParam;
use crate::access::Viewer;
use crate::app::App;
use crate::http::transport::body::read_body;
use crate::problem::Problem;
use crate::store::User;

/// The `{id}` of a path, and who asks for it.
pub(crate) struct Id(pub(crate) i64, pub(crate) Viewer);

#[derive(IntoParams)]
#[into_params(names("id"), parameter_in = Path)]
#[expect(dead_code, reason = "it only describes the id in the OpenAPI document")]
struct IdParam(#[param(minimum = 1, example = 1)] i64);

impl IntoParams for Id {
    fn into_params(place: impl Fn() -> Option<ParameterIn>) -> Vec<Parameter> {
        [IdParam::into_params(&place), KeyParam::into_params(&place)].concat()
    }
}

/// The `{name}` of a path.
#[derive(utoipa::IntoParams)]
#[into_params(names("name"), parameter_in = Path)]
pub(crate) struct Name(
    /// A user's name, in any case.
    pub(crate) String,
);

async fn path_parameter(parts: &mut Parts, name: &str) -> Option<String> {
    let parameters = RawPathParams::from_request_parts(parts, &()).await.ok()?;
    let found = parameters.iter().find(|&(key, _)| key == name);
    found.map(|(_, value)| value.to_owned())
}

impl<S: Sync> FromRequestParts<S> for Id {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Self, Problem> {
        let id = path_parameter(parts, "id")
            .await
            .and_then(|id| id.parse().ok());
        let id =
            id.ok_or_else(|| Problem::not_found("nothing has that id: an id is a whole number"));
        id.map(|id| Self(id, Viewer::of(parts)))
    }
}

impl<S: Sync> FromRequestParts<S> for Name {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Self, Problem> {
        let name = path_parameter(parts, "name").await.map(Self);
        name.ok_or_else(|| Problem::not_found("there is no such user"))
    }
}

/// What is private and not open to the caller is a 404, like what does not exist.
impl Id {
    pub(crate) async fn map(&self, app: &App) -> Result<Arc<Map>, Problem> {
        let map = self.1.map(&app.store, self.0).await?;
        map.ok_or_else(|| Problem::no_map(self.0))
    }

    pub(crate) async fn collection(&self, app: &App) -> Result<Collection, Problem> {
        let collection = self.1.collection(&app.store, self.0).await?;
        collection.ok_or_else(|| Problem::no_collection(self.0))
    }
}

impl Name {
    pub(crate) async fn user(&self, app: &App) -> Result<User, Problem> {
        let account = app.store.account(&self.0).await?;
        Ok(account.ok_or_else(|| Problem::no_user(&self.0))?.user)
    }
}

/// The query string.
pub(crate) struct Params<T>(pub(crate) T);

impl<T: DeserializeOwned, S: Sync> FromRequestParts<S> for Params<T> {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Self, Problem> {
        match axum::extract::Query::try_from_uri(&parts.uri) {
            Ok(query) => Ok(Self(query.0)),
            Err(rejection) => {
                let cause = rejection.source().unwrap_or(&rejection);
                Err(Problem::bad_request(format!(
                    "the query is not valid: {cause}"
                )))
            }
        }
    }
}

/// A JSON body, whatever its content type, since `curl -d` gives the wrong one.
pub(crate) struct JsonBody<T>(pub(crate) T);

impl<T: DeserializeOwned, S: Sync> FromRequest<S> for JsonBody<T> {
    type Rejection = Problem;

    async fn from_request(request: Request, _: &S) -> Result<Self, Problem> {
        let (parts, body) = request.into_parts();
        read_json(&read_body(&parts, body).await?, &Ignored::of(&parts)).map(Self)
    }
}

/// A value, and the paths of the fields that its type has no place for.
struct WithUnknown<T>(T, Vec<String>);

impl<'de, T: Deserialize<'de>> Deserialize<'de> for WithUnknown<T> {
    fn deserialize<D: Deserializer<'de>>(json: D) -> Result<Self, D::Error> {
        /// More than the header shows. A large body can hold a million.
        const ENOUGH: usize = 100;
        let mut unknown = Vec::new();
        let value = serde_ignored::deserialize(json, |path| {
            // A `?` stands for the inside of an `Option`.
            let path = path.to_string().replace(".?", "");
            let room = if is_promise(&path) {
                2 * ENOUGH
            } else {
                ENOUGH
            };
            if unknown.len() < room && !unknown.contains(&path) {
                unknown.push(path);
            }
        })?;
        Ok(Self(value, unknown))
    }
}

pub(crate) fn read_json<T: DeserializeOwned>(body: &[u8], ignored: &Ignored) -> Result<T, Problem> {
    let body = body.strip_prefix("\u{FEFF}".as_bytes()).unwrap_or(body);
    // serde would take an array for a struct, too.
    if !body.trim_ascii_start().starts_with(b"{") {
        return Err(Problem::bad_request("the body must be a JSON object"));
    }
    let parsed = axum::Json::from_bytes(body).map_err(|rejection| {
        let cause = rejection.source().unwrap_or(&rejection);
        Problem::bad_request(format!("the JSON body is not valid: {cause}"))
    });
    let WithUnknown(value, unknown) = parsed?.0;
    let mut values = HashMap::<String, &RawValue>::new();
    if unknown.iter().any(|name| is_promise(name)) {
        values = serde_json::from_slice(body).unwrap_or_default();
    }
    for name in unknown {
        ignored.field(&name, values.get(&name).map_or("true", |value| value.get()))?;
    }
    Ok(value)
}
