//! The leaderboards: of a map, of a collection, and of the whole service.

use axum::Json;
use axum::extract::State;
use axum::http::header::{CONTENT_DISPOSITION, CONTENT_TYPE};
use axum::response::{IntoResponse, Response};
use serde::Deserialize;
use sokoban_wire::{By, Page, Record, Total};
use utoipa::{IntoParams, ToSchema};

use super::export::file_stem;
use crate::app::App;
use crate::files::table;
use crate::http::request::extract::{Id, Params};
use crate::http::request::page::Paging;
use crate::problem::Problem;
use crate::store::{Ranking, Window};
use crate::time;

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub(super) struct RankingParams {
    /// What counts first; `pushes` by default.
    #[param(inline)]
    by: Option<By>,
    /// `false` leaves out the records that were won with a hint, or after seeing a solution.
    assisted: Option<bool>,
}

impl From<RankingParams> for Ranking {
    fn from(params: RankingParams) -> Self {
        Self {
            by: params.by.unwrap_or_default(),
            with_assisted: params.assisted.unwrap_or(true),
        }
    }
}

/// Get a map's leaderboard
#[utoipa::path(get, path = "/maps/{id}/leaderboard", tag = "records",
    params(Id, RankingParams, Paging),
    responses(
        (status = 200, description = "Each player's best, the shortest first", body = Page<Record>),
        (status = 404, description = "`not_found`"),
    ))]
pub(super) async fn map_leaderboard(
    State(app): State<App>,
    id: Id,
    Params(params): Params<RankingParams>,
    paging: Paging,
) -> Result<Json<Page<Record>>, Problem> {
    id.map(&app).await?;
    let ranking = Ranking::from(params);
    let read = |window| app.store.records(id.0, ranking, window);
    paging.page(ranking.by.as_str(), read).await
}

/// Get the overall leaderboard
#[utoipa::path(get, path = "/leaderboard", tag = "records", params(RankingParams, Paging),
    responses(
        (status = 200, description = "The most maps solved first, then the lowest sum",
            body = Page<Total>),
    ))]
pub(super) async fn leaderboard(
    State(app): State<App>,
    Params(params): Params<RankingParams>,
    paging: Paging,
) -> Result<Json<Page<Total>>, Problem> {
    let ranking = Ranking::from(params);
    let read = |window| app.store.totals(ranking, window);
    paging.page(ranking.by.as_str(), read).await
}

#[derive(Clone, Copy, PartialEq, Deserialize, ToSchema)]
#[serde(rename_all = "lowercase")]
enum TableFormat {
    Json,
    Csv,
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub(super) struct TableParams {
    /// Count the records that stood at this time, on the maps that the collection had then.
    #[param(format = DateTime)]
    until: Option<String>,
    /// `csv` gives the whole table as a file, and takes no `limit` or `cursor`.
    #[param(inline)]
    format: Option<TableFormat>,
}

/// Get a collection's leaderboard
#[utoipa::path(get, path = "/collections/{id}/leaderboard", tag = "records",
    params(Id, RankingParams, TableParams, Paging),
    responses(
        (status = 200,
            description = "The most maps solved first, then the lowest sum, then who got there first",
            content((Page<Total> = "application/json"), (String = "text/csv"))),
        (status = 404, description = "`not_found`"),
    ))]
pub(super) async fn collection_leaderboard(
    State(app): State<App>,
    id: Id,
    Params(params): Params<RankingParams>,
    Params(TableParams { until, format }): Params<TableParams>,
    paging: Paging,
) -> Result<Response, Problem> {
    let until = until.map(|text| time::read("until", &text)).transpose();
    let until = until.map_err(Problem::bad_request)?;
    let ranking = Ranking::from(params);
    let collection = id.collection(&app).await?;
    // Adding up a large collection holds a connection to the database for long.
    let _place = app.cpu.enter().await?;
    let map_ids = match &until {
        Some(time) => app.store.members_at(&collection, time).await?,
        None => collection.map_ids.clone(),
    };
    let read = |window| {
        app.store
            .totals_on(&map_ids, ranking, until.as_deref(), window)
    };
    if format != Some(TableFormat::Csv) {
        return Ok(paging
            .page(ranking.by.as_str(), read)
            .await?
            .into_response());
    }
    if paging.limit.is_some() || paging.cursor.is_some() {
        let detail = "a CSV file holds the whole table: leave out `limit` and `cursor`";
        return Err(Problem::bad_request(detail));
    }
    let totals = read(Window::WHOLE).await?.items;
    let attachment = format!("attachment; filename=\"{}.csv\"", file_stem(&collection));
    let headers = [
        (CONTENT_TYPE, "text/csv; charset=utf-8".to_owned()),
        (CONTENT_DISPOSITION, attachment),
    ];
    Ok((headers, table::csv(&totals)).into_response())
}
