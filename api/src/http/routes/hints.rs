//! Hints during play.

use axum::extract::State;
use axum::{Extension, Json};
use sokoban_wire::{Hint, HintRequest, Status};

use crate::app::App;
use crate::help;
use crate::http::request::extract::{Id, JsonBody};
use crate::http::transport::departure::Departure;
use crate::problem::Problem;
use crate::spoilers::Asker;

/// Get a hint: the next push, or how far to undo
///
/// With a login, the user's later wins on this map count as assisted.
#[utoipa::path(post, path = "/maps/{id}/hint", tag = "verification", params(Id),
    request_body = HintRequest, security((), ("token" = [])),
    responses(
        (status = 200, description = "What a short search found", body = Hint),
        (status = 403, description = "`solution_hidden`"),
        (status = 404, description = "`not_found`"),
        (status = 422, description = "`invalid_solution`: the moves cannot be played"),
    ))]
pub(super) async fn hint(
    State(app): State<App>,
    id: Id,
    asker: Asker,
    Extension(departure): Extension<Departure>,
    JsonBody(body): JsonBody<HintRequest>,
) -> Result<Json<Hint>, Problem> {
    let map = id.map(&app).await?;
    asker.must_see_solution(&map)?;
    let hint = help::hint(&app, map.clone(), body.moves, departure.happened()).await?;
    if tells_something(&hint) {
        asker.take_help(&app, &[map.id]).await?;
    }
    Ok(Json(hint))
}

/// A search that gave up, or a game that is won already, helps nobody.
fn tells_something(hint: &Hint) -> bool {
    let has_push = hint.moves.as_ref().is_some_and(|moves| !moves.is_empty());
    has_push || hint.undo.is_some() || hint.status == Status::Unsolvable
}
