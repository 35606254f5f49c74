//! Lists, a page at a time.

use axum::Json;
use axum::extract::FromRequestParts;
use axum::http::request::Parts;
use serde::Deserialize;
use sokoban_wire::Page;
use utoipa::IntoParams;
use utoipa::openapi::{OpenApi, RefOr, Schema};

use super::cursor;
use super::extract::Params;
use crate::http::PREFIX;
use crate::problem::Problem;
use crate::store::{self, Slice, Window};

const DEFAULT_LIMIT: i64 = 20;
const MAX_LIMIT: i64 = 100;

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub(crate) struct Paging {
    /// The most items on a page; 20 by default. Over 100 counts as 100.
    #[param(minimum = 1)]
    pub(crate) limit: Option<i64>,
    /// The `next_cursor` of the page before.
    pub(crate) cursor: Option<String>,
}

impl<S: Sync> FromRequestParts<S> for Paging {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, state: &S) -> Result<Self, Problem> {
        Ok(Params::from_request_parts(parts, state).await?.0)
    }
}

impl Paging {
    /// Gets the page from `read`. It takes only the cursors of this `order`.
    pub(crate) async fn page<T, const N: usize, F>(
        &self,
        order: &str,
        read: impl FnOnce(Window<N>) -> F,
    ) -> Result<Json<Page<T>>, Problem>
    where
        F: Future<Output = store::Result<Slice<T, N>>>,
    {
        let limit = self.limit.unwrap_or(DEFAULT_LIMIT).min(MAX_LIMIT);
        if limit < 1 {
            return Err(Problem::bad_request(format!(
                "`limit` runs from 1 to {MAX_LIMIT}"
            )));
        }
        let after = match self.cursor.as_deref() {
            None | Some("") => None,
            Some(text) => Some(cursor::read(order, text).ok_or_else(|| {
                Problem::bad_request(
                    "the cursor is not one of this list: pass the `next_cursor` of the page before",
                )
            })?),
        };
        let limit = limit as u32;
        let Slice { items, next } = read(Window { after, limit }).await?;
        let next_cursor = next.map(|key| cursor::write(order, key));
        Ok(Json(Page { items, next_cursor }))
    }
}

/// Each list's route, its orders, and how many numbers its keys have.
const CURSORS: [(&str, &str, usize); 14] = [
    ("/authors", "authors", 1),
    ("/collections", "collections", 1),
    ("/collections/{id}/leaderboard", "pushes|moves", 5),
    ("/collections/{id}/maps", "members", 1),
    ("/duels/leaderboard", "duels", 3),
    ("/leaderboard", "pushes|moves", 5),
    ("/maps", "newest|top|popular|easiest|hardest", 1),
    ("/maps/{id}/leaderboard", "pushes|moves", 4),
    ("/maps/{id}/ratings", "ratings", 1),
    ("/me/private/collections", "collections", 1),
    ("/me/private/maps", "private", 1),
    ("/tags", "tags", 1),
    ("/users", "users", 1),
    ("/users/{name}/solved", "solved", 1),
];

/// The lists share one `cursor` parameter, but each takes only its own cursors.
pub(crate) fn document_cursors(document: &mut OpenApi) {
    for (route, orders, numbers) in CURSORS {
        let item = document.paths.paths.get_mut(&format!("{PREFIX}{route}"));
        let parameters = item.and_then(|item| item.get.as_mut()?.parameters.as_mut());
        for parameter in parameters.into_iter().flatten() {
            if let RefOr::T(parameter) = parameter
                && parameter.name == "cursor"
                && let Some(RefOr::T(Schema::Object(schema))) = &mut parameter.schema
            {
                schema.pattern = Some(format!(r"^(({orders})(\.-?[0-9]{{1,19}}){{{numbers}}})?$"));
            }
        }
    }
}
