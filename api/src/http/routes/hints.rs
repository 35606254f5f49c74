//! Hints during play.

use axum::extract::State;
use axum::{Extension, Json};
use sokoban_wire::{Hint, HintRequest};

use crate::app::App;
use crate::help;
use crate::http::request::extract::{Id, JsonBody};
use crate::http::transport::departure::Departure;
use crate::problem::Problem;

/// Get a hint: the next push, or how far to undo
#[utoipa::path(post, path = "/maps/{id}/hint", tag = "verification", params(Id),
    request_body = HintRequest,
    responses(
        (status = 200, description = "What a short search found", body = Hint),
        (status = 404, description = "`not_found`"),
        (status = 422, description = "`invalid_solution`: the moves cannot be played"),
    ))]
pub(super) async fn hint(
    State(app): State<App>,
    id: Id,
    Extension(departure): Extension<Departure>,
    JsonBody(body): JsonBody<HintRequest>,
) -> Result<Json<Hint>, Problem> {
    let map = id.map(&app).await?;
    let hint = help::hint(&app, map, body.moves, departure.happened());
    hint.await.map(Json)
}
