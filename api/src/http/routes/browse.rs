//! Finding maps.

use axum::Json;
use axum::extract::State;
use serde::Deserialize;
use sokoban_wire::{Map, Page, Sort, Status, Tag};
use utoipa::{IntoParams, ToSchema};

use crate::app::App;
use crate::fields;
use crate::http::request::extract::Params;
use crate::http::request::page::Paging;
use crate::problem::Problem;
use crate::store::{Filter, Search};

const MAX_QUERY: usize = 200;

// A mistyped filter that was ignored would look like an answer.
#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub(super) struct BrowseParams {
    /// Words that must all be in the title, description, tags, designer or uploader's name, in any case and
    /// with any accents. The last may be unfinished.
    #[param(max_length = 200)]
    q: Option<String>,
    #[param(inline, value_type = Option<Status>)]
    status: Option<String>,
    /// The name of the user who uploaded the map.
    author: Option<String>,
    tag: Option<String>,
    #[param(minimum = 0, maximum = 100)]
    min_difficulty: Option<f64>,
    #[param(minimum = 0, maximum = 100)]
    max_difficulty: Option<f64>,
    /// The lowest average of stars.
    #[param(minimum = 0, maximum = 5)]
    min_rating: Option<f64>,
    /// `any` also lists the maps that start with a box or the player on a storage location.
    #[param(inline)]
    covered: Option<Covered>,
    /// The order; `newest` by default.
    #[param(inline)]
    sort: Option<Sort>,
    /// The most maps on a page; 20 by default. Over 100 counts as 100.
    #[param(minimum = 1)]
    limit: Option<i64>,
    /// The `next_cursor` of the page before.
    cursor: Option<String>,
}

#[derive(Deserialize, ToSchema)]
#[serde(rename_all = "lowercase")]
enum Covered {
    Any,
}

impl BrowseParams {
    fn filter(&self) -> Result<Filter, Problem> {
        let search = search(self.q.as_deref())?;
        let least = up_to("min_difficulty", self.min_difficulty, 100.0)?;
        let most = up_to("max_difficulty", self.max_difficulty, 100.0)?;
        Ok(Filter {
            search,
            status: self.status.as_deref().map(status).transpose()?,
            author: given(self.author.as_deref()).map(str::to_owned),
            tag: given(self.tag.as_deref()).map(fields::fold_tag),
            difficulty: least
                .or(most)
                .map(|_| least.unwrap_or(0.0)..=most.unwrap_or(100.0)),
            // `min_rating=0` is no filter, so that it keeps the maps that nobody has rated.
            min_rating: up_to("min_rating", self.min_rating, 5.0)?.filter(|&stars| stars > 0.0),
            only_xop: self.covered.is_none(),
        })
    }
}

/// Blank text counts as not given, since a form sends its empty fields too.
pub(super) fn given(text: Option<&str>) -> Option<&str> {
    text.map(str::trim).filter(|text| !text.is_empty())
}

/// What the parameter `q` asks for.
pub(super) fn search(query: Option<&str>) -> Result<Option<Search>, Problem> {
    let query = given(query);
    if query.is_some_and(|query| query.chars().count() > MAX_QUERY) {
        let detail = format!("`q` can have at most {MAX_QUERY} characters");
        return Err(Problem::bad_request(detail));
    }
    Ok(query.map(Search::new))
}

fn status(word: &str) -> Result<Status, Problem> {
    Status::from_word(word).ok_or_else(|| {
        Problem::bad_request("`status` is one of queued, running, solvable, unsolvable and unknown")
    })
}

fn up_to(name: &str, number: Option<f64>, most: f64) -> Result<Option<f64>, Problem> {
    if number.is_some_and(|number| !(0.0..=most).contains(&number)) {
        return Err(Problem::bad_request(format!(
            "`{name}` runs from 0 to {most}"
        )));
    }
    Ok(number)
}

/// Browse and search maps
///
/// On a very large service, a page of a rare mix of filters may be short or empty and still have a
/// `next_cursor`.
#[utoipa::path(get, path = "/maps", tag = "maps", params(BrowseParams), responses(
    (status = 200, description = "A page of maps", body = Page<Map>),
    (status = 400, description = "`bad_request`"),
))]
pub(super) async fn browse(
    State(app): State<App>,
    Params(params): Params<BrowseParams>,
) -> Result<Json<Page<Map>>, Problem> {
    let (filter, sort) = (params.filter()?, params.sort.unwrap_or_default());
    let BrowseParams { limit, cursor, .. } = params;
    let read = |window| app.store.browse(&filter, sort, window);
    Paging { limit, cursor }.page(sort.as_str(), read).await
}

/// List tags, the most used first
#[utoipa::path(get, path = "/tags", tag = "maps", params(Paging),
    responses((status = 200, description = "A page of tags", body = Page<Tag>)))]
pub(super) async fn tags(
    State(app): State<App>,
    paging: Paging,
) -> Result<Json<Page<Tag>>, Problem> {
    paging.page("tags", |window| app.store.tags(window)).await
}
