//! Counting plays.

use axum::extract::State;
use axum::http::StatusCode;
use sokoban_wire::PlayReport;

use crate::app::App;
use crate::http::request::extract::{Id, JsonBody};
use crate::problem::Problem;

/// Count a play that has begun, or was won. Nothing is stored about the player
#[utoipa::path(post, path = "/maps/{id}/plays", tag = "records", params(Id),
    request_body = PlayReport,
    responses(
        (status = 204, description = "Counted"),
        (status = 404, description = "`not_found`"),
    ))]
pub(super) async fn count_play(
    State(app): State<App>,
    id: Id,
    JsonBody(report): JsonBody<PlayReport>,
) -> Result<StatusCode, Problem> {
    id.map(&app).await?;
    match app.store.count_play(id.0, report.event).await? {
        true => Ok(StatusCode::NO_CONTENT),
        false => Err(Problem::no_map(id.0)),
    }
}
