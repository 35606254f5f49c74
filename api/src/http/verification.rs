//! Waiting for a verdict, and asking for another try.

use std::time::Duration;

use axum::Json;
use axum::extract::State;
use axum::http::StatusCode;
use serde::Deserialize;
use tokio::sync::broadcast::Receiver;
use tokio::time::{Instant, timeout_at};
use utoipa::IntoParams;

use super::extract::{MapId, Params};
use super::problem::Problem;
use crate::app::App;
use crate::model::{Status, Verification};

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
    params(MapId, WaitParams),
    responses(
        (status = 200, description = "The verdict, or the job's state", body = Verification),
        (status = 404, description = "`not_found`"),
    ))]
pub(super) async fn verification(
    State(app): State<App>,
    MapId(id): MapId,
    Params(params): Params<WaitParams>,
) -> Result<Json<Verification>, Problem> {
    let seconds = params.wait.unwrap_or(0.0);
    if seconds.is_nan() || seconds < 0.0 {
        return Err(Problem::bad_request(
            "`wait` is a number of seconds from 0 to 30",
        ));
    }
    let deadline = Instant::now() + Duration::from_secs_f64(seconds.min(MAX_WAIT_SECONDS));
    // Subscribing before reading leaves no gap for the verdict to fall in.
    let mut verdicts = app.verdicts.subscribe();
    loop {
        let current = read(&app, id).await?;
        if !current.status.is_pending() || Instant::now() >= deadline || app.shutdown.is_cancelled()
        {
            return Ok(Json(current));
        }
        let news = timeout_at(deadline, news_of(id, &mut verdicts));
        app.shutdown.run_until_cancelled(news).await;
    }
}

/// Returns when the map has a verdict, or when one may have been missed.
async fn news_of(id: i64, verdicts: &mut Receiver<i64>) {
    while verdicts.recv().await.is_ok_and(|decided| decided != id) {}
}

/// Try an `unknown` map again
#[utoipa::path(post, path = "/maps/{id}/verification", tag = "verification", params(MapId),
    responses(
        (status = 202, description = "The map has a job", body = Verification),
        (status = 404, description = "`not_found`"),
        (status = 409, description = "`already_decided`"),
    ))]
pub(super) async fn retry(
    State(app): State<App>,
    MapId(id): MapId,
) -> Result<(StatusCode, Json<Verification>), Problem> {
    if let Status::Solvable | Status::Unsolvable = read(&app, id).await?.status {
        let detail = format!("map {id} already has a proved verdict, which no try can change");
        return Err(Problem::new(
            StatusCode::CONFLICT,
            "already_decided",
            detail,
        ));
    }
    app.store.retry_unknown(id).await?;
    app.job_queued.notify_waiters();
    Ok((StatusCode::ACCEPTED, Json(read(&app, id).await?)))
}

async fn read(app: &App, id: i64) -> Result<Verification, Problem> {
    let verification = app.store.verification(id).await?;
    verification.ok_or_else(|| Problem::no_map(id))
}
