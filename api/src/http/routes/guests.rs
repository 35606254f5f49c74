//! What makes a guest's work count: a win that settles a map, and an upload that a user claims.

use axum::Json;
use axum::extract::State;
use axum::http::StatusCode;
use sokoban_wire::{Claim, Map, NewSolution, Status, Verification};

use super::records::replay;
use crate::app::App;
use crate::http::request::auth::{Login, Player};
use crate::http::request::extract::{Id, JsonBody};
use crate::problem::Problem;
use crate::secrets::hash_token;
use crate::store::Offer;

/// Prove an undecided map solvable, with no place on its leaderboard
#[utoipa::path(post, path = "/maps/{id}/proof", tag = "verification", params(Id),
    request_body = NewSolution, security((), ("token" = [])),
    responses(
        (status = 200, description = "It wins", body = Verification),
        (status = 404, description = "`not_found`"),
        (status = 409, description = "`already_decided`"),
        (status = 422, description = "`invalid_solution`"),
    ))]
pub(super) async fn prove(
    State(app): State<App>,
    id: Id,
    Player(player): Player,
    JsonBody(body): JsonBody<NewSolution>,
) -> Result<Json<Verification>, Problem> {
    let map = id.map(&app).await?;
    if map.verification.status == Status::Solvable {
        let detail = format!("map {} already has a solution", id.0);
        let code = "already_decided";
        return Err(Problem::new(StatusCode::CONFLICT, code, detail));
    }
    let offer = Offer::new(&map, replay(&app, map.clone(), body.solution).await?);
    let uploader = player.uploader();
    app.store.offer_solutions(vec![offer], uploader).await?;
    Ok(Json(id.map(&app).await?.verification.clone()))
}

/// Become the author of a map that was uploaded without a login
#[utoipa::path(post, path = "/maps/{id}/claim", tag = "maps", params(Id), request_body = Claim,
    security(("token" = [])),
    responses(
        (status = 200, description = "The map as it is now. Its edit token has ended", body = Map),
        (status = 403, description = "`forbidden`: not this map's edit token"),
        (status = 404, description = "`not_found`"),
    ))]
pub(super) async fn claim(
    State(app): State<App>,
    id: Id,
    Login(user): Login,
    JsonBody(body): JsonBody<Claim>,
) -> Result<Json<Map>, Problem> {
    // The token comes first, since it is what opens a private map.
    let token = hash_token(&body.edit_token);
    let claimed = app.store.claim_map(id.0, user.id, token).await?;
    let map = id.map(&app).await?;
    // A request whose reply was lost can be sent again.
    if claimed.is_none() && !user.owns(&map) {
        let rule = "only the holder of a map's edit token can claim it";
        return Err(Problem::forbidden(rule));
    }
    Ok(Json(Map::clone(&map)))
}
