//! Ordered sets of maps.

use axum::Json;
use axum::extract::State;
use axum::http::StatusCode;
use axum::http::header::LOCATION;
use axum::response::{IntoResponse, Response};
use serde::Deserialize;
use sokoban_wire::{Collection, CollectionFields, CreatedCollection, Map, Page};
use utoipa::IntoParams;

use super::browse::{given, search};
use crate::app::App;
use crate::fields::{self, MAX_MAPS};
use crate::http::PREFIX;
use crate::http::request::auth::{Contributor, TokenHolder, must_delete, must_edit};
use crate::http::request::conditions::Conditions;
use crate::http::request::extract::{Id, JsonBody, Params};
use crate::http::request::idempotency::{Attempt, IdempotencyKey, REPLAYED};
use crate::http::request::page::Paging;
use crate::problem::Problem;
use crate::store::{CollectionChange, NewCollection, Scope};

/// A collection takes public maps, and the private ones of the user who owns it.
async fn check(
    given: CollectionFields,
    user_id: Option<i64>,
    app: &App,
) -> Result<CollectionChange, Problem> {
    let map_ids = given.map_ids.as_deref().unwrap_or_default();
    if map_ids.len() > MAX_MAPS {
        return Err(fields::invalid(format!(
            "a collection can hold at most {MAX_MAPS} maps"
        )));
    }
    if let Some(id) = app.store.missing_map(map_ids, user_id).await? {
        return Err(fields::invalid(format!(
            "there is no map {id}: take it out of `map_ids`"
        )));
    }
    let hiding = fields::hiding(&given.solution_hidden_until)?;
    if user_id.is_none() && matches!(hiding, Some(Some(_))) {
        let detail = "a collection with no author has no maps of its own to hide: \
                      set `solution_hidden_until` on each map";
        return Err(fields::invalid(detail.to_owned()));
    }
    Ok(CollectionChange {
        title: given.title.map(fields::title).transpose()?,
        description: given.description.map(fields::description).transpose()?,
        designer: given.designer.map(fields::designer).transpose()?,
        map_ids: given.map_ids,
        visibility: given.visibility,
        solution_hidden_until: hiding,
    })
}

/// Make a collection of stored maps
#[utoipa::path(post, path = "/collections", tag = "collections", params(IdempotencyKey),
    request_body = CollectionFields, security((), ("token" = [])),
    responses(
        (status = 201, description = "Stored", body = CreatedCollection,
            headers(("Location" = String, description = "The collection's path"))),
        (status = 422, description = "`invalid_field` or `idempotency_key_reused`"),
    ))]
pub(super) async fn create_collection(
    State(app): State<App>,
    contributor: Contributor,
    key: IdempotencyKey,
    JsonBody(body): JsonBody<CollectionFields>,
) -> Result<Response, Problem> {
    let attempt = key.attempt(&contributor, &("collection", &body), &[]);
    if let Some(reply) = replay(&app, &attempt).await? {
        return Ok(reply);
    }
    let given = check(body, attempt.owner.user_id(), &app).await?;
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
        visibility: given.visibility.unwrap_or_default(),
        ..NewCollection::default()
    };
    let (owner, receipt) = (attempt.owner, attempt.receipt());
    match app.store.insert_collection(new, owner, receipt).await {
        Ok(collection) => {
            // A null here asks for nothing, since a new collection has hidden nothing yet.
            if let Some(until @ Some(_)) = given.solution_hidden_until {
                app.store
                    .hide_in_collection(collection.id as i64, until)
                    .await?;
            }
            Ok(created(collection, attempt.edit_token))
        }
        Err(error) => replay(&app, &attempt).await?.ok_or_else(|| error.into()),
    }
}

async fn replay(app: &App, attempt: &Attempt) -> Result<Option<Response>, Problem> {
    let Some(replay) = attempt.replay(app).await? else {
        return Ok(None);
    };
    let id = replay.outcome;
    let collection = app.store.collection(id, Scope::Owners).await?;
    let collection = collection.ok_or_else(|| {
        Problem::not_found(format!(
            "this request made collection {id}, which has been deleted since"
        ))
    })?;
    let reply = (REPLAYED, created(collection, replay.edit_token));
    Ok(Some(reply.into_response()))
}

fn created(collection: Collection, edit_token: Option<String>) -> Response {
    let location = [(LOCATION, path(collection.id))];
    let body = CreatedCollection {
        collection,
        edit_token,
    };
    (StatusCode::CREATED, location, Json(body)).into_response()
}

pub(super) fn path(id: u64) -> String {
    format!("{PREFIX}/collections/{id}")
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub(super) struct ListParams {
    /// Words that must all be in the title, description, designer or uploader's name, as for maps.
    #[param(max_length = 200)]
    q: Option<String>,
    /// Only this user's.
    author: Option<String>,
}

/// List or search public collections, the newest first
#[utoipa::path(get, path = "/collections", tag = "collections", params(ListParams, Paging),
    responses((status = 200, description = "A page of collections", body = Page<Collection>)))]
pub(super) async fn collections(
    State(app): State<App>,
    Params(params): Params<ListParams>,
    paging: Paging,
) -> Result<Json<Page<Collection>>, Problem> {
    let search = search(params.q.as_deref())?;
    let author = given(params.author.as_deref());
    paging
        .page("collections", |window| {
            app.store.collections(search.as_ref(), author, window)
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
    let collection = id.collection(&app).await?;
    paging
        .page("members", |window| app.store.members(&collection, window))
        .await
}

/// Change a collection's title, designer, description, maps or visibility
#[utoipa::path(patch, path = "/collections/{id}", tag = "collections", params(Id),
    request_body = CollectionFields, security(("token" = [])),
    responses(
        (status = 200, description = "The collection as it is now", body = Collection,
            headers(("ETag" = String))),
        (status = 403, description = "`forbidden`: neither its author nor its edit token"),
        (status = 404, description = "`not_found`"),
        (status = 409, description = "`duplicate_map`: a public map has the puzzle of one of its maps"),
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
    let change = check(body, caller.user().map(|user| user.id), &app).await?;
    let changed = app
        .store
        .change_collection(id.0, change, conditions.test())
        .await?;
    let changed =
        changed.map_err(|cause| conditions.refusal(cause, Problem::no_collection(id.0)))?;
    if changed.visibility.is_private() {
        id.1.expose();
    }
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
    let rights = caller.rights_on_collection(&id.collection(&app).await?);
    must_delete(rights)?;
    // A moderator's ETag is that of the collection without its key.
    let test = conditions.test();
    let test = move |collection: &Collection| {
        let mut shown = collection.clone();
        shown.share_key.take_if(|_| !rights.can_edit);
        test(&shown)
    };
    if !app.store.delete_collection(id.0, test).await? {
        return Err(conditions.failure(Problem::no_collection(id.0)));
    }
    Ok(StatusCode::NO_CONTENT)
}
