//! An owner's private maps and collections, and their share keys.

use axum::Json;
use axum::extract::State;
use axum::http::StatusCode;
use sokoban_wire::{Collection, Map, Page, Visibility};

use crate::access::Viewer;
use crate::app::App;
use crate::http::request::auth::{Login, TokenHolder, must_edit};
use crate::http::request::extract::Id;
use crate::http::request::page::Paging;
use crate::problem::Problem;

/// List your private maps, the newest first
#[utoipa::path(get, path = "/me/private/maps", tag = "maps", params(Paging),
    security(("token" = [])),
    responses((status = 200, description = "A page of maps, with their keys", body = Page<Map>)))]
pub(super) async fn private_maps(
    State(app): State<App>,
    Login(user): Login,
    viewer: Viewer,
    paging: Paging,
) -> Result<Json<Page<Map>>, Problem> {
    viewer.expose();
    let read = |window| app.store.private_maps(user.id, window);
    paging.page("private", read).await
}

/// List your private collections, the newest first
#[utoipa::path(get, path = "/me/private/collections", tag = "collections", params(Paging),
    security(("token" = [])),
    responses((status = 200, description = "A page of collections, with their keys",
        body = Page<Collection>)))]
pub(super) async fn private_collections(
    State(app): State<App>,
    Login(user): Login,
    viewer: Viewer,
    paging: Paging,
) -> Result<Json<Page<Collection>>, Problem> {
    viewer.expose();
    let read = |window| app.store.private_collections(user.id, window);
    paging.page("collections", read).await
}

/// Replace a private map's share key
#[utoipa::path(post, path = "/maps/{id}/share_key", tag = "maps", params(Id),
    security(("token" = [])),
    responses(
        (status = 200, description = "The map with its new key. The old key opens nothing", body = Map),
        (status = 403, description = "`forbidden`: neither its author nor its edit token"),
        (status = 404, description = "`not_found`"),
        (status = 409, description = "`not_private`"),
    ))]
pub(super) async fn replace_map_key(
    State(app): State<App>,
    id: Id,
    TokenHolder(caller): TokenHolder,
) -> Result<Json<Map>, Problem> {
    let map = id.map(&app).await?;
    must_edit(caller.rights_on_map(&map))?;
    must_be_private(map.visibility, "map")?;
    let map = app.store.replace_map_key(id.0).await?;
    map.map(Json).ok_or_else(|| Problem::no_map(id.0))
}

/// Replace a private collection's share key
#[utoipa::path(post, path = "/collections/{id}/share_key", tag = "collections", params(Id),
    security(("token" = [])),
    responses(
        (status = 200, description = "The collection with its new key. The old key opens nothing",
            body = Collection),
        (status = 403, description = "`forbidden`: neither its author nor its edit token"),
        (status = 404, description = "`not_found`"),
        (status = 409, description = "`not_private`"),
    ))]
pub(super) async fn replace_collection_key(
    State(app): State<App>,
    id: Id,
    TokenHolder(caller): TokenHolder,
) -> Result<Json<Collection>, Problem> {
    let collection = id.collection(&app).await?;
    must_edit(caller.rights_on_collection(&collection))?;
    must_be_private(collection.visibility, "collection")?;
    let collection = app.store.replace_collection_key(id.0).await?;
    collection
        .map(Json)
        .ok_or_else(|| Problem::no_collection(id.0))
}

fn must_be_private(visibility: Visibility, thing: &str) -> Result<(), Problem> {
    if visibility.is_private() {
        return Ok(());
    }
    let detail = format!("a public {thing} has no share key: set its `visibility` to `private`");
    Err(Problem::new(StatusCode::CONFLICT, "not_private", detail))
}
