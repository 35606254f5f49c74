//! Listing maps, a page at a time.

use axum::Json;
use axum::extract::State;
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use super::extract::Params;
use super::problem::Problem;
use crate::app::App;
use crate::model::{Map, Status};
use crate::store::Filter;

const DEFAULT_LIMIT: u32 = 20;
const MAX_LIMIT: u32 = 100;

/// A cursor names its order, since its key means nothing in another.
const NEWEST_CURSOR: &str = "newest.";

// A mistyped filter that was ignored would look like an answer.
#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub(super) struct BrowseParams {
    /// Only maps in this state.
    #[param(inline)]
    status: Option<Status>,
    /// The order; `newest` by default.
    #[param(inline)]
    sort: Option<Sort>,
    /// The most maps on a page; 20 by default. Over 100 counts as 100.
    #[param(minimum = 1)]
    limit: Option<u32>,
    /// The `next_cursor` of the page before.
    cursor: Option<String>,
}

#[derive(Default, Deserialize, ToSchema)]
#[serde(rename_all = "lowercase")]
enum Sort {
    #[default]
    Newest,
}

/// One page of a list.
#[derive(Serialize, ToSchema)]
pub(super) struct Page<T> {
    items: Vec<T>,
    /// Null on the last page.
    next_cursor: Option<String>,
}

impl<T> Page<T> {
    /// `items` was fetched with room for one more than `limit`, which shows whether a page follows.
    fn new(mut items: Vec<T>, limit: u32, cursor_after: impl FnOnce(&T) -> String) -> Self {
        let has_more = items.len() > limit as usize;
        items.truncate(limit as usize);
        let next_cursor = items.last().filter(|_| has_more).map(cursor_after);
        Self { items, next_cursor }
    }
}

/// Browse maps
#[utoipa::path(get, path = "/maps", tag = "maps", params(BrowseParams), responses(
    (status = 200, description = "A page of maps", body = Page<Map>),
    (status = 400, description = "`bad_request`"),
))]
pub(super) async fn browse(
    State(app): State<App>,
    Params(params): Params<BrowseParams>,
) -> Result<Json<Page<Map>>, Problem> {
    let limit = params.limit.unwrap_or(DEFAULT_LIMIT).min(MAX_LIMIT);
    if limit == 0 {
        return Err(Problem::bad_request(format!(
            "`limit` runs from 1 to {MAX_LIMIT}"
        )));
    }
    let Sort::Newest = params.sort.unwrap_or_default();
    let filter = Filter {
        status: params.status,
        before_id: params.cursor.as_deref().map(read_cursor).transpose()?,
    };
    let maps = app.store.browse(&filter, limit + 1).await?;
    let cursor_after = |map: &Map| format!("{NEWEST_CURSOR}{}", map.id);
    Ok(Json(Page::new(maps, limit, cursor_after)))
}

fn read_cursor(cursor: &str) -> Result<i64, Problem> {
    let id = cursor.strip_prefix(NEWEST_CURSOR);
    id.and_then(|id| id.parse().ok()).ok_or_else(|| {
        Problem::bad_request("the cursor is not valid: pass the `next_cursor` of the page before")
    })
}
