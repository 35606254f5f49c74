//! Players' solutions.

use std::sync::Arc;

use axum::Json;
use axum::extract::State;
use axum::http::StatusCode;
use serde::Deserialize;
use sokoban_wire::{By, Map, NewRecord, Prover, Submitted};
use utoipa::IntoParams;

use crate::app::App;
use crate::fields;
use crate::http::request::auth::Login;
use crate::http::request::extract::{Id, JsonBody};
use crate::problem::Problem;
use crate::rating;
use crate::store::{Offer, Solved};

/// Submit a solution, which the service replays
#[utoipa::path(post, path = "/maps/{id}/solutions", tag = "records", params(Id),
    request_body = NewRecord, security(("token" = [])),
    responses(
        (status = 201, description = "It wins", body = Submitted),
        (status = 404, description = "`not_found`"),
        (status = 422, description = "`invalid_solution`"),
    ))]
pub(super) async fn submit(
    State(app): State<App>,
    id: Id,
    Login(user): Login,
    JsonBody(body): JsonBody<NewRecord>,
) -> Result<(StatusCode, Json<Submitted>), Problem> {
    let map = id.map(&app).await?;
    let mut solved = replay(&app, map.clone(), body.solution).await?;
    solved.assisted = body.assisted.unwrap_or(false);
    let offers = vec![Offer::new(&map, solved)];
    let submitted = app.store.submit(&user, offers).await?.pop().flatten();
    let submitted = submitted.ok_or_else(|| Problem::no_map(id.0))?;
    Ok((StatusCode::CREATED, Json(submitted)))
}

/// Checks a player's solution, and rates the map if it has no score yet.
pub(super) async fn replay(app: &App, map: Arc<Map>, solution: String) -> Result<Solved, Problem> {
    let replay = move || {
        let level = map.level()?;
        let lurd = fields::solution(&level, &solution)?;
        let mut solved = Solved::new(&lurd, Prover::Player);
        if map.difficulty.is_none() {
            solved.difficulty = rating::at_once(&level);
        }
        Ok::<_, Problem>(solved)
    };
    app.cpu.run(replay).await?
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub(super) struct ByParam {
    /// What counts first; `pushes` by default.
    #[param(inline)]
    pub(super) by: Option<By>,
}
