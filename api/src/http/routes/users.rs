//! Users as others see them.

use axum::Json;
use axum::extract::State;
use sokoban_wire::{Page, Profile, SolvedIds, SolvedMap};

use crate::app::App;
use crate::http::request::auth::Login;
use crate::http::request::extract::Name;
use crate::http::request::page::Paging;
use crate::problem::Problem;

/// Get a user
#[utoipa::path(get, path = "/users/{name}", tag = "users", params(Name), responses(
    (status = 200, description = "The user", body = Profile),
    (status = 404, description = "`not_found`"),
))]
pub(super) async fn profile(
    State(app): State<App>,
    Name(name): Name,
) -> Result<Json<Profile>, Problem> {
    let profile = app.store.profile(&name).await?;
    profile.map(Json).ok_or_else(|| Problem::no_user(&name))
}

/// List the maps that a user has solved, the latest record first
#[utoipa::path(get, path = "/users/{name}/solved", tag = "users", params(Name, Paging), responses(
    (status = 200, description = "A page of maps", body = Page<SolvedMap>),
    (status = 404, description = "`not_found`"),
))]
pub(super) async fn solved(
    State(app): State<App>,
    name: Name,
    paging: Paging,
) -> Result<Json<Page<SolvedMap>>, Problem> {
    let user = name.user(&app).await?;
    paging
        .page("solved", |window| app.store.solved_maps(user.id, window))
        .await
}

/// Get the ids of all the maps that the caller has solved
#[utoipa::path(get, path = "/me/solved", tag = "records", security(("token" = [])),
    responses((status = 200, description = "In no particular order", body = SolvedIds)))]
pub(super) async fn solved_ids(
    State(app): State<App>,
    Login(user): Login,
) -> Result<Json<SolvedIds>, Problem> {
    let map_ids = app.store.solved_ids(user.id).await?;
    Ok(Json(SolvedIds { map_ids }))
}

/// List the users who have maps, those with the most first
#[utoipa::path(get, path = "/authors", tag = "users", params(Paging),
    responses((status = 200, description = "A page of users", body = Page<Profile>)))]
pub(super) async fn authors(
    State(app): State<App>,
    paging: Paging,
) -> Result<Json<Page<Profile>>, Problem> {
    paging
        .page("authors", |window| app.store.authors(window))
        .await
}
