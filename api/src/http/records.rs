//! Players' solutions, and the leaderboards.

use axum::Json;
use axum::extract::State;
use axum::http::StatusCode;
use serde::Deserialize;
use utoipa::{IntoParams, ToSchema};

use super::auth::Login;
use super::extract::{Id, JsonBody, Params};
use super::fields;
use super::maps::level_of;
use super::page::{Page, Paging};
use super::problem::Problem;
use crate::app::App;
use crate::model::{Measure, Prover, Record, Submitted, Total};
use crate::store::Solved;

#[derive(Deserialize, ToSchema)]
pub(super) struct NewSolution {
    /// LURD text, in either case and with or without run lengths.
    #[schema(example = "RR")]
    solution: String,
}

/// Submit a solution, which the service replays
#[utoipa::path(post, path = "/maps/{id}/solutions", tag = "records", params(Id),
    request_body = NewSolution, security(("token" = [])),
    responses(
        (status = 201, description = "It wins", body = Submitted),
        (status = 404, description = "`not_found`"),
        (status = 422, description = "`invalid_solution`"),
    ))]
pub(super) async fn submit(
    State(app): State<App>,
    id: Id,
    Login(user): Login,
    JsonBody(body): JsonBody<NewSolution>,
) -> Result<(StatusCode, Json<Submitted>), Problem> {
    let map = id.map(&app).await?;
    let replay = move || {
        let level = level_of(&map)?;
        let lurd = fields::solution(&level, &body.solution)?;
        let mut solved = Solved::new(&lurd, Prover::Player);
        if map.difficulty.is_none() {
            solved.difficulty = Some(sokoban_difficulty::rate(&level));
        }
        Ok::<_, Problem>(solved)
    };
    let solved = app.cpu.run(replay).await??;
    let submitted = app
        .store
        .submit(id.0, user.id, solved, user.uploader())
        .await?;
    let submitted = submitted.ok_or_else(|| Problem::no_map(id.0))?;
    Ok((StatusCode::CREATED, Json(submitted)))
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub(super) struct By {
    /// What counts first; `pushes` by default.
    #[param(inline)]
    by: Option<Measure>,
}

impl By {
    fn measure_and_name(&self) -> (Measure, &'static str) {
        match self.by.unwrap_or_default() {
            Measure::Pushes => (Measure::Pushes, "pushes"),
            Measure::Moves => (Measure::Moves, "moves"),
        }
    }
}

/// Get a map's leaderboard
#[utoipa::path(get, path = "/maps/{id}/leaderboard", tag = "records", params(Id, By, Paging),
    responses(
        (status = 200, description = "Each player's best, the shortest first", body = Page<Record>),
        (status = 404, description = "`not_found`"),
    ))]
pub(super) async fn map_leaderboard(
    State(app): State<App>,
    id: Id,
    Params(by): Params<By>,
    paging: Paging,
) -> Result<Json<Page<Record>>, Problem> {
    let map = id.map(&app).await?;
    let (measure, name) = by.measure_and_name();
    paging
        .page(name, |window| app.store.records(map.id, measure, window))
        .await
}

/// Get the overall leaderboard
#[utoipa::path(get, path = "/leaderboard", tag = "records", params(By, Paging), responses(
    (status = 200, description = "The most maps solved first, then the lowest sum",
        body = Page<Total>),
))]
pub(super) async fn leaderboard(
    State(app): State<App>,
    Params(by): Params<By>,
    paging: Paging,
) -> Result<Json<Page<Total>>, Problem> {
    let (measure, name) = by.measure_and_name();
    paging
        .page(name, |window| app.store.totals(measure, window))
        .await
}
