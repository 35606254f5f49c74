//! Ordered sets of maps.

use axum::Json;
use axum::extract::State;
use axum::http::StatusCode;
use axum::http::header::LOCATION;
use axum::response::{IntoResponse, Response};
use serde::Deserialize;
use sokoban_wire::{Collection, CollectionFields, CreatedCollection, Map, Page};
use utoipa::IntoParams;

use super::browse::given;
use crate::app::App;
use crate::fields::{self, MAX_MAPS};
use crate::http::PREFIX;
use crate::http::request::auth::{Contributor, TokenHolder, must_delete, must_edit};
use crate::http::request::conditions::Conditions;
use crate::http::request::extract::{Id, JsonBody, Params};
use crate::http::request::page::Paging;
use crate::problem::Problem;
use crate::store::{CollectionChange, NewCollection};

async fn check(given: CollectionFields, app: &App) -> Result<CollectionChange, Problem> {
    let map_ids = given.map_ids.as_deref().unwrap_or_default();
    if map_ids.len() > MAX_MAPS {
        return Err(fields::invalid(format!(
            "a collection can hold at most {MAX_MAPS} maps"
        )));
    }
    if let Some(id) = app.store.missing_map(map_ids).await? {
        return Err(fields::invalid(format!(
            "there is no map {id}: take it out of `map_ids`"
        )));
    }
    Ok(CollectionChange {
        title: given.title.map(fields::title).transpose()?,
        description: given.description.map(fields::description).transpose()?,
        designer: given.designer.map(fields::designer).transpose()?,
        map_ids: given.map_ids,
    })
}

/// Make a collection of stored maps
#[utoipa::path(post, path = "/collections", tag = "collections", request_body = CollectionFields,
    security((), ("token" = [])),
    responses(
        (status = 201, description = "Stored", body = CreatedCollection,
            headers(("Location" = String, description = "The collection's path"))),
        (status = 422, description = "`invalid_field`"),
    ))]
pub(super) async fn create_collection(
    State(app): State<App>,
    contributor: Contributor,
    JsonBody(body): JsonBody<CollectionFields>,
) -> Result<impl IntoResponse, Problem> {
    let given = check(body, &app).await?;
    let new = NewCollection {
        title: given.title.unwrap_or_else(|| fields::UNTITLED.to_owned()),
        description: given.description.unwrap_or_default(),
        designer: given.designer.filter(|name| !name.is_empty()),
        members: given
            .map_ids
            .into_iter()
            .flatten()
            .map(|id| (id as u64, None))
            .collect(),
        ..NewCollection::default()
    };
    let (owner, edit_token) = contributor.owner();
    let collection = app.store.insert_collection(new, owner).await?;
    let location = [(LOCATION, path(collection.id))];
    Ok((
        StatusCode::CREATED,
        location,
        Json(CreatedCollection {
            collection,
            edit_token,
        }),
    ))
}

pub(super) fn path(id: u64) -> String {
    format!("{PREFIX}/collections/{id}")
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub(super) struct AuthorParam {
    /// Only this user's.
    author: Option<String>,
}

/// List collections, the newest first
#[utoipa::path(get, path = "/collections", tag = "collections", params(AuthorParam, Paging),
    responses((status = 200, description = "A page of collections", body = Page<Collection>)))]
pub(super) async fn collections(
    State(app): State<App>,
    Params(params): Params<AuthorParam>,
    paging: Paging,
) -> Result<Json<Page<Collection>>, Problem> {
    let author = given(params.author.as_deref());
    paging
        .page("collections", |window| {
            app.store.collections(author, window)
        })
        .await
}

/// Get a collection
#[utoipa::path(get, path = "/collections/{id}", tag = "collections", params(Id), responses(
    (status = 200, description = "The collection", body = Collection, headers(("ETag" = String))),
    (status = 304, description = "`If-None-Match` names it"),
    (status = 404, description = "`not_found`"),
))]
pub(super) async fn collection(
    State(app): State<App>,
    id: Id,
    conditions: Conditions,
) -> Result<Response, Problem> {
    Ok(conditions.reply_json(&id.collection(&app).await?))
}

/// List a collection's maps, in order
#[utoipa::path(get, path = "/collections/{id}/maps", tag = "collections", params(Id, Paging),
    responses(
        (status = 200, description = "A page of maps", body = Page<Map>),
        (status = 404, description = "`not_found`"),
    ))]
pub(super) async fn members(
    State(app): State<App>,
    id: Id,
    paging: Paging,
) -> Result<Json<Page<Map>>, Problem> {
    id.collection(&app).await?;
    paging
        .page("members", |window| app.store.members(id.0, window))
        .await
}

/// Change a collection's title, designer, description or maps
#[utoipa::path(patch, path = "/collections/{id}", tag = "collections", params(Id),
    request_body = CollectionFields, security(("token" = [])),
    responses(
        (status = 200, description = "The collection as it is now", body = Collection,
            headers(("ETag" = String))),
        (status = 403, description = "`forbidden`: neither its author nor its edit token"),
        (status = 404, description = "`not_found`"),
        (status = 412, description = "`precondition_failed`: `If-Match` names another version"),
        (status = 422, description = "`invalid_field`"),
    ))]
pub(super) async fn change_collection(
    State(app): State<App>,
    id: Id,
    conditions: Conditions,
    TokenHolder(caller): TokenHolder,
    JsonBody(body): JsonBody<CollectionFields>,
) -> Result<Response, Problem> {
    must_edit(caller.rights_on_collection(&id.collection(&app).await?))?;
    let change = check(body, &app).await?;
    let changed = app
        .store
        .change_collection(id.0, change, conditions.test())
        .await?;
    let changed = changed.ok_or_else(|| conditions.failure(Problem::no_collection(id.0)))?;
    Ok(Conditions::default().reply_json(&changed))
}

/// Delete a collection, but not its maps
#[utoipa::path(delete, path = "/collections/{id}", tag = "collections", params(Id),
    security(("token" = [])),
    responses(
        (status = 204, description = "Deleted"),
        (status = 403, description = "`forbidden`: not its author, its edit token or a moderator"),
        (status = 404, description = "`not_found`"),
        (status = 412, description = "`precondition_failed`: `If-Match` names another version"),
    ))]
pub(super) async fn delete_collection(
    State(app): State<App>,
    id: Id,
    conditions: Conditions,
    TokenHolder(caller): TokenHolder,
) -> Result<StatusCode, Problem> {
    must_delete(caller.rights_on_collection(&id.collection(&app).await?))?;
    if !app.store.delete_collection(id.0, conditions.test()).await? {
        return Err(conditions.failure(Problem::no_collection(id.0)));
    }
    Ok(StatusCode::NO_CONTENT)
}
