//! What a moderator does about users.

use axum::Json;
use axum::extract::{Request, State};
use axum::http::StatusCode;
use serde::Deserialize;
use sokoban_wire::{Block, ListedUser, Page};
use utoipa::IntoParams;

use crate::app::App;
use crate::fields;
use crate::http::request::auth::Moderator;
use crate::http::request::extract::{Name, Params, read_json};
use crate::http::request::ignored::Ignored;
use crate::http::request::page::Paging;
use crate::http::transport::body::read_body;
use crate::problem::Problem;
use crate::store::{Erasure, User};

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub(super) struct UserParams {
    /// A part of the name, in any case.
    q: Option<String>,
    /// Only those who are blocked, or only those who are not.
    blocked: Option<bool>,
}

/// List the users, the newest first
#[utoipa::path(get, path = "/users", tag = "moderation", params(UserParams, Paging),
    security(("token" = [])),
    responses(
        (status = 200, description = "A page of users", body = Page<ListedUser>),
        (status = 403, description = "`forbidden`: not a moderator"),
    ))]
pub(super) async fn users(
    State(app): State<App>,
    _moderator: Moderator,
    Params(params): Params<UserParams>,
    paging: Paging,
) -> Result<Json<Page<ListedUser>>, Problem> {
    let part = params.q.as_deref().unwrap_or_default().trim();
    let read = |window| app.store.users(part, params.blocked, window);
    paging.page("users", read).await
}

/// Block a user from logging in and from posting
#[utoipa::path(put, path = "/users/{name}/block", tag = "moderation", params(Name),
    request_body = Option<Block>, security(("token" = [])),
    responses(
        (status = 204, description = "Blocked"),
        (status = 403, description = "`forbidden`: the caller is not a moderator, or the user is"),
        (status = 404, description = "`not_found`"),
        (status = 422, description = "`invalid_field`"),
    ))]
pub(super) async fn block(
    State(app): State<App>,
    name: Name,
    _moderator: Moderator,
    request: Request,
) -> Result<StatusCode, Problem> {
    let user = ordinary_user(&app, name).await?;
    let (parts, body) = request.into_parts();
    let block = match read_body(&parts, body).await?.trim_ascii() {
        b"" | b"null" => Block::default(),
        json => read_json(json, &Ignored::of(&parts))?,
    };
    let reason = fields::reason(&block.reason.unwrap_or_default())?;
    app.store.set_blocked(user.id, true, reason).await?;
    Ok(StatusCode::NO_CONTENT)
}

/// Unblock a user
#[utoipa::path(delete, path = "/users/{name}/block", tag = "moderation", params(Name),
    security(("token" = [])),
    responses(
        (status = 204, description = "Not blocked now"),
        (status = 403, description = "`forbidden`: not a moderator"),
        (status = 404, description = "`not_found`"),
    ))]
pub(super) async fn unblock(
    State(app): State<App>,
    name: Name,
    _moderator: Moderator,
) -> Result<StatusCode, Problem> {
    let user = name.user(&app).await?;
    app.store.set_blocked(user.id, false, None).await?;
    Ok(StatusCode::NO_CONTENT)
}

/// Remove all of a user's maps, collections, ratings and records. The account stays
#[utoipa::path(delete, path = "/users/{name}/posts", tag = "moderation", params(Name),
    security(("token" = [])),
    responses(
        (status = 204, description = "Removed"),
        (status = 403, description = "`forbidden`: the caller is not a moderator, or the user is"),
        (status = 404, description = "`not_found`"),
    ))]
pub(super) async fn remove_posts(
    State(app): State<App>,
    name: Name,
    _moderator: Moderator,
) -> Result<StatusCode, Problem> {
    let user = ordinary_user(&app, name).await?;
    app.store.erase(user.id, Erasure::Posts).await?;
    Ok(StatusCode::NO_CONTENT)
}

async fn ordinary_user(app: &App, name: Name) -> Result<User, Problem> {
    let user = name.user(app).await?;
    if user.moderator {
        let name = user.name;
        return Err(Problem::forbidden(format!(
            "{name} is a moderator: ask the operator to revoke their rights first"
        )));
    }
    Ok(user)
}
