//! One map.

use axum::Json;
use axum::extract::State;
use axum::http::header::{CACHE_CONTROL, USER_AGENT, VARY};
use axum::http::{HeaderMap, StatusCode};
use axum::response::{IntoResponse, Response};
use sokoban_wire::{By, Deletion, Map, MapChanges, Relation};

use crate::app::App;
use crate::fields;
use crate::http::request::auth::{Caller, TokenHolder, must_delete, must_edit};
use crate::http::request::conditions::Conditions;
use crate::http::request::extract::{Id, JsonBody};
use crate::picture;
use crate::problem::Problem;
use crate::spoilers::Asker;
use crate::store::MapChange;

/// The `User-Agent` of the first release's programs, which would play or save `grid` alone.
const XOP_ONLY_CLIENT: &str = "my_sokoban/0.1.0";

/// Get a map
#[utoipa::path(get, path = "/maps/{id}", tag = "maps", params(Id), responses(
    (status = 200, description = "The map", body = Map, headers(("ETag" = String))),
    (status = 304, description = "`If-None-Match` names it"),
    (status = 404, description = "`not_found`"),
    (status = 409, description = "`not_xop`: only for the first release's own programs"),
))]
pub(super) async fn map(
    State(app): State<App>,
    id: Id,
    conditions: Conditions,
    request: HeaderMap,
) -> Result<Response, Problem> {
    let map = id.map(&app).await?;
    let is_xop_only = request
        .get(USER_AGENT)
        .is_some_and(|name| name == XOP_ONLY_CLIENT);
    if is_xop_only && !map.covered_storages.is_empty() {
        return Err(Problem::not_xop(
            map.id,
            "install a newer release to use it",
        ));
    }
    let vary = (!map.covered_storages.is_empty()).then_some([(VARY, "user-agent")]);
    Ok((vary, conditions.reply_json(&*map)).into_response())
}

/// Get a picture of a map
#[utoipa::path(get, path = "/maps/{id}/image.svg", tag = "maps", params(Id), responses(
    (status = 200, description = "The picture", body = String, content_type = "image/svg+xml",
        headers(("ETag" = String))),
    (status = 304, description = "`If-None-Match` names it"),
    (status = 404, description = "`not_found`"),
))]
pub(super) async fn image(
    State(app): State<App>,
    id: Id,
    conditions: Conditions,
) -> Result<Response, Problem> {
    let map = id.map(&app).await?;
    let svg = app
        .cpu
        .run(move || map.level().map(|level| picture::svg(&level)))
        .await??;
    let picture = conditions.reply("image/svg+xml", svg);
    // A grid never changes, but a map can be deleted.
    let lifetime =
        (!picture.status().is_client_error()).then_some([(CACHE_CONTROL, "public, max-age=600")]);
    Ok((lifetime, picture).into_response())
}

/// Change a map's title, designer, description, tags or visibility
#[utoipa::path(patch, path = "/maps/{id}", tag = "maps", params(Id), request_body = MapChanges,
    security(("token" = [])),
    responses(
        (status = 200, description = "The map as it is now", body = Map, headers(("ETag" = String))),
        (status = 403, description = "`forbidden`: neither its author nor its edit token"),
        (status = 404, description = "`not_found`"),
        (status = 409, description = "`duplicate_map`: a public map has its puzzle"),
        (status = 412, description = "`precondition_failed`: `If-Match` names another version"),
        (status = 422, description = "`invalid_field`"),
    ))]
pub(super) async fn change_map(
    State(app): State<App>,
    id: Id,
    conditions: Conditions,
    TokenHolder(caller): TokenHolder,
    JsonBody(patch): JsonBody<MapChanges>,
) -> Result<Response, Problem> {
    must_edit(caller.rights_on_map(&*id.map(&app).await?))?;
    let change = MapChange {
        title: patch.title.map(fields::title).transpose()?,
        description: patch.description.map(fields::description).transpose()?,
        designer: patch.designer.map(fields::designer).transpose()?,
        tags: patch.tags.as_deref().map(fields::tags).transpose()?,
        visibility: patch.visibility,
        solution_hidden_until: fields::hiding(&patch.solution_hidden_until)?,
    };
    let changed = app
        .store
        .change_map(id.0, change, conditions.test())
        .await?;
    let changed = changed.map_err(|cause| conditions.refusal(cause, Problem::no_map(id.0)))?;
    if changed.visibility.is_private() {
        id.1.expose();
    }
    Ok(Conditions::default().reply_json(&changed))
}

/// Delete a map, with its job, ratings and records
#[utoipa::path(delete, path = "/maps/{id}", tag = "maps", params(Id), security(("token" = [])),
    responses(
        (status = 204, description = "Deleted"),
        (status = 403, description = "`forbidden`: not its author, its edit token or a moderator"),
        (status = 404, description = "`not_found`"),
        (status = 412, description = "`precondition_failed`: `If-Match` names another version"),
    ))]
pub(super) async fn delete_map(
    State(app): State<App>,
    id: Id,
    conditions: Conditions,
    TokenHolder(caller): TokenHolder,
) -> Result<StatusCode, Problem> {
    let rights = caller.rights_on_map(&*id.map(&app).await?);
    must_delete(rights)?;
    // A moderator's ETag is that of the map without its key.
    let test = conditions.test();
    let test = move |map: &Map| {
        let mut shown = map.clone();
        shown.share_key.take_if(|_| !rights.can_edit);
        test(&shown)
    };
    if !app.store.delete_map(id.0, test).await? {
        return Err(conditions.failure(Problem::no_map(id.0)));
    }
    Ok(StatusCode::NO_CONTENT)
}

/// Get what deleting a map would take with it
#[utoipa::path(get, path = "/maps/{id}/deletion", tag = "maps", params(Id), security(("token" = [])),
    responses(
        (status = 200, description = "Nothing is deleted", body = Deletion),
        (status = 403, description = "`forbidden`: not its author, its edit token or a moderator"),
        (status = 404, description = "`not_found`"),
    ))]
pub(super) async fn deletion(
    State(app): State<App>,
    id: Id,
    TokenHolder(caller): TokenHolder,
) -> Result<Json<Deletion>, Problem> {
    let map = id.map(&app).await?;
    must_delete(caller.rights_on_map(&map))?;
    Ok(Json(app.store.deletion(&map).await?))
}

/// Get the caller's rights, rating and record on a map
#[utoipa::path(get, path = "/maps/{id}/me", tag = "maps", params(Id), security((), ("token" = [])),
    responses(
        (status = 200, description = "Without a token, there are none", body = Relation),
        (status = 404, description = "`not_found`"),
    ))]
pub(super) async fn relation(
    State(app): State<App>,
    id: Id,
    caller: Caller,
) -> Result<Json<Relation>, Problem> {
    let map = id.map(&app).await?;
    let mut relation = Relation {
        rights: caller.rights_on_map(&map),
        can_rate: false,
        rating: None,
        placing: None,
        record: None,
        record_by_moves: None,
        record_assisted: false,
        helped: false,
        solution_hidden: Asker(caller.0.clone()).hidden_until(&map).is_some(),
    };
    if let Some(user) = caller.user() {
        relation.can_rate = !user.owns(&map);
        relation.placing = app.store.placing(id.0, user.id).await?;
        relation.rating = app.store.vote(id.0, user.id).await?;
        let record = |by| app.store.record(id.0, user.id, by);
        let (by_pushes, assisted) = record(By::Pushes).await?.unzip();
        (relation.record, relation.record_assisted) = (by_pushes, assisted == Some(true));
        relation.record_by_moves = record(By::Moves).await?.unzip().0;
        relation.helped = app.store.was_helped(id.0, user.id).await?;
    }
    Ok(Json(relation))
}
