//! Stars and comments.

use axum::Json;
use axum::extract::State;
use axum::http::StatusCode;
use sokoban_wire::{NewVote, Page, Vote, Voted};

use crate::app::App;
use crate::fields;
use crate::http::request::auth::{Login, Moderator};
use crate::http::request::extract::{Id, JsonBody, Name};
use crate::http::request::page::Paging;
use crate::problem::Problem;

/// Rate a map, in place of any earlier rating
#[utoipa::path(put, path = "/maps/{id}/rating", tag = "ratings", params(Id), request_body = NewVote,
    security(("token" = [])),
    responses(
        (status = 200, description = "Stored", body = Voted),
        (status = 403, description = "`own_map`"),
        (status = 404, description = "`not_found`"),
        (status = 422, description = "`invalid_field`"),
    ))]
pub(super) async fn rate(
    State(app): State<App>,
    id: Id,
    Login(user): Login,
    JsonBody(vote): JsonBody<NewVote>,
) -> Result<Json<Voted>, Problem> {
    if user.owns(&*id.map(&app).await?) {
        let detail = "you cannot rate your own map";
        return Err(Problem::new(StatusCode::FORBIDDEN, "own_map", detail));
    }
    let stars = fields::stars(vote.stars)?;
    let comment = fields::comment(vote.comment.as_deref().unwrap_or_default())?;
    let stored = app.store.rate(id.0, user.id, stars, comment).await?;
    let (vote, rating) = stored.ok_or_else(|| Problem::no_map(id.0))?;
    Ok(Json(Voted { vote, rating }))
}

/// Withdraw one's rating
#[utoipa::path(delete, path = "/maps/{id}/rating", tag = "ratings", params(Id),
    security(("token" = [])),
    responses(
        (status = 204, description = "The caller has no rating of this map now"),
        (status = 404, description = "`not_found`"),
    ))]
pub(super) async fn withdraw_rating(
    State(app): State<App>,
    id: Id,
    Login(user): Login,
) -> Result<StatusCode, Problem> {
    id.map(&app).await?;
    app.store.delete_vote(id.0, user.id).await?;
    Ok(StatusCode::NO_CONTENT)
}

/// List a map's ratings, the newest first
#[utoipa::path(get, path = "/maps/{id}/ratings", tag = "ratings", params(Id, Paging), responses(
    (status = 200, description = "A page of ratings", body = Page<Vote>),
    (status = 404, description = "`not_found`"),
))]
pub(super) async fn ratings(
    State(app): State<App>,
    id: Id,
    paging: Paging,
) -> Result<Json<Page<Vote>>, Problem> {
    id.map(&app).await?;
    paging
        .page("ratings", |window| app.store.votes(id.0, window))
        .await
}

/// Remove a user's rating and comment
#[utoipa::path(delete, path = "/maps/{id}/ratings/{name}", tag = "moderation", params(Id, Name),
    security(("token" = [])),
    responses(
        (status = 204, description = "The user has no rating of this map now"),
        (status = 403, description = "`forbidden`: not a moderator"),
        (status = 404, description = "`not_found`"),
    ))]
pub(super) async fn remove_rating(
    State(app): State<App>,
    id: Id,
    name: Name,
    _moderator: Moderator,
) -> Result<StatusCode, Problem> {
    id.map(&app).await?;
    let user = name.user(&app).await?;
    app.store.delete_vote(id.0, user.id).await?;
    Ok(StatusCode::NO_CONTENT)
}
