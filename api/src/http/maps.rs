//! Reading one map.

use axum::Json;
use axum::extract::State;

use super::extract::MapId;
use super::problem::Problem;
use crate::app::App;
use crate::model::{Map, Solution, Status};

/// Get a map
#[utoipa::path(get, path = "/maps/{id}", tag = "maps", params(MapId), responses(
    (status = 200, description = "The map", body = Map),
    (status = 404, description = "`not_found`"),
))]
pub(super) async fn map(State(app): State<App>, MapId(id): MapId) -> Result<Json<Map>, Problem> {
    let map = app.store.map(id).await?;
    map.map(Json).ok_or_else(|| Problem::no_map(id))
}

/// Get a map as a playable file
#[utoipa::path(get, path = "/maps/{id}/raw", tag = "maps", params(MapId), responses(
    (status = 200, description = "XOP text", body = String, content_type = "text/plain"),
    (status = 404, description = "`not_found`"),
))]
pub(super) async fn raw(State(app): State<App>, MapId(id): MapId) -> Result<String, Problem> {
    app.store.grid(id).await?.ok_or_else(|| Problem::no_map(id))
}

/// Get the best known solution
#[utoipa::path(get, path = "/maps/{id}/solution", tag = "verification", params(MapId), responses(
    (status = 200, description = "The one with the fewest pushes, then moves", body = Solution),
    (status = 404, description = "`not_found`: no such map, or no solution is known"),
))]
pub(super) async fn solution(
    State(app): State<App>,
    MapId(id): MapId,
) -> Result<Json<Solution>, Problem> {
    let verification = app.store.verification(id).await?;
    let why = match verification.ok_or_else(|| Problem::no_map(id))?.status {
        Status::Solvable => {
            let solution = app.store.best_solution(id).await?;
            return solution.map(Json).ok_or_else(|| Problem::no_map(id));
        }
        Status::Queued | Status::Running => "it is still being verified",
        Status::Unsolvable => "it is unsolvable",
        Status::Unknown => "the search gave up",
    };
    Err(Problem::not_found(format!(
        "map {id} has no known solution: {why}"
    )))
}
