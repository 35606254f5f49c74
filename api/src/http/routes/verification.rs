//! Waiting for a verdict, asking for another try, and the best known solution.

use std::time::Duration;

use axum::Json;
use axum::extract::State;
use axum::http::StatusCode;
use serde::Deserialize;
use sokoban_wire::{Solution, Status, Verification};
use tokio::sync::broadcast::Receiver;
use tokio::time::{Instant, timeout_at};
use utoipa::IntoParams;

use super::records::ByParam;
use crate::app::App;
use crate::http::request::auth::Contributor;
use crate::http::request::extract::{Id, Params};
use crate::jobs::ensure_room;
use crate::problem::Problem;
use crate::spoilers::Asker;

const MAX_WAIT_SECONDS: f64 = 30.0;

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub(super) struct WaitParams {
    /// Hold the reply for up to this many seconds, until there is a verdict. Over 30 counts as 30.
    #[param(minimum = 0)]
    wait: Option<f64>,
}

/// Get a map's verdict
#[utoipa::path(get, path = "/maps/{id}/verification", tag = "verification",
    params(Id, WaitParams),
    responses(
        (status = 200, description = "The verdict, or the job's state", body = Verification),
        (status = 404, description = "`not_found`"),
    ))]
pub(super) async fn verification(
    State(app): State<App>,
    id: Id,
    Params(params): Params<WaitParams>,
) -> Result<Json<Verification>, Problem> {
    let seconds = params.wait.unwrap_or(0.0);
    if seconds.is_nan() || seconds < 0.0 {
        return Err(Problem::bad_request(
            "`wait` is a number of seconds from 0 to 30",
        ));
    }
    let deadline = Instant::now() + Duration::from_secs_f64(seconds.min(MAX_WAIT_SECONDS));
    // Subscribe before reading, or a verdict that came between the two would be missed.
    let mut changes = app.store.watch_maps();
    loop {
        let current = id.map(&app).await?.verification.clone();
        if !current.status.is_pending() || Instant::now() >= deadline || app.shutdown.is_cancelled()
        {
            return Ok(Json(current));
        }
        let changed = timeout_at(deadline, next_change(id.0, &mut changes));
        app.shutdown.run_until_cancelled(changed).await;
    }
}

/// Returns when the map has changed, or when a change may have been missed.
async fn next_change(id: i64, changes: &mut Receiver<i64>) {
    while changes.recv().await.is_ok_and(|changed| changed != id) {}
}

/// Try an `unknown` map again
#[utoipa::path(post, path = "/maps/{id}/verification", tag = "verification", params(Id),
    security((), ("token" = [])),
    responses(
        (status = 202, description = "The map has a job", body = Verification),
        (status = 404, description = "`not_found`"),
        (status = 409, description = "`already_decided`"),
    ))]
pub(super) async fn retry(
    State(app): State<App>,
    id: Id,
    contributor: Contributor,
) -> Result<(StatusCode, Json<Verification>), Problem> {
    match id.map(&app).await?.verification.status {
        Status::Solvable | Status::Unsolvable => {
            let detail = format!(
                "map {} already has a proved verdict, which no try can change",
                id.0
            );
            return Err(Problem::new(
                StatusCode::CONFLICT,
                "already_decided",
                detail,
            ));
        }
        Status::Unknown => {
            ensure_room(&app, &contributor.uploader()).await?;
            app.store
                .retry_unknown(id.0, contributor.uploader())
                .await?;
        }
        _ => {}
    }
    Ok((
        StatusCode::ACCEPTED,
        Json(id.map(&app).await?.verification.clone()),
    ))
}

/// Get the best known solution
///
/// With a login, the user's later wins on this map count as assisted.
#[utoipa::path(get, path = "/maps/{id}/solution", tag = "verification", params(Id, ByParam),
    security((), ("token" = [])),
    responses(
        (status = 200, description = "The shortest by that measure, then by the other",
            body = Solution),
        (status = 403, description = "`solution_hidden`"),
        (status = 404, description = "`not_found`: no such map, or no solution is known"),
    ))]
pub(super) async fn solution(
    State(app): State<App>,
    id: Id,
    Params(params): Params<ByParam>,
    asker: Asker,
) -> Result<Json<Solution>, Problem> {
    let map = id.map(&app).await?;
    asker.must_see_solution(&map)?;
    let why = match map.verification.status {
        Status::Solvable => {
            asker.take_help(&app, &[map.id]).await?;
            let solution = app
                .store
                .best_solution(id.0, params.by.unwrap_or_default())
                .await?;
            return solution.map(Json).ok_or_else(|| Problem::no_map(id.0));
        }
        Status::Unsolvable => "it is unsolvable",
        Status::Unknown => "the search gave up",
        _ => "it is still being verified",
    };
    Err(Problem::not_found(format!(
        "map {} has no known solution: {why}",
        id.0
    )))
}
