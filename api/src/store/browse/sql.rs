//! The queries of browsing. They name their indexes and join order, so that their cost does not
//! depend on the planner's guesses.

use std::ops::RangeInclusive;

use sqlx::{QueryBuilder, Sqlite};

use super::{Filter, Sort, keys_of};
use crate::model::Status;
use crate::store::Search;
use crate::store::maps::{join_map, map_columns};

type Query = QueryBuilder<Sqlite>;

/// An index, as rows of a map's `id` and the `key` that the index is ordered by.
#[derive(Clone, Copy)]
pub(crate) enum Source<'a> {
    Order(Sort),
    Author(&'a str),
    Tag(&'a str),
    Search(&'a Search),
    Status(Status),
    Rating(f64),
    Difficulty(&'a RangeInclusive<f64>),
}

/// A way to get a page.
pub(crate) enum Plan<'a> {
    /// Follow an index that is in the page's order.
    Walk(Source<'a>),
    /// Read all of a short index, and sort it.
    Sort(Source<'a>, Sort),
}

impl Source<'_> {
    pub(crate) fn is_by_id(self) -> bool {
        use Source::{Author, Search, Status, Tag};
        matches!(self, Author(_) | Tag(_) | Search(_) | Status(_))
    }

    /// The key that lies `rows` below the top of `keys`, if there is one.
    pub(crate) fn horizon(self, keys: RangeInclusive<i64>, rows: u32) -> Query {
        let mut query = Query::new("SELECT key FROM ");
        self.push_rows(&mut query);
        push_between(query.push(" WHERE key"), keys);
        query.push(format_args!(" ORDER BY key DESC LIMIT 1 OFFSET {rows}"));
        query
    }

    pub(crate) fn count_up_to(self, most: u32) -> Query {
        let mut query = Query::new("SELECT count(*) FROM (SELECT 1 FROM ");
        self.push_rows(&mut query);
        query.push(format_args!(" LIMIT {most}) AS counted"));
        query
    }

    fn push_rows(self, query: &mut Query) {
        query.push("(SELECT ");
        match self {
            Self::Order(Sort::Newest) => query.push("id, id AS key FROM maps NOT INDEXED"),
            Self::Order(sort) => query.push(format_args!(
                "id, {0}_key AS key FROM maps INDEXED BY maps_by_{0}",
                sort.name()
            )),
            Self::Author(name) => query
                .push("id, id AS key FROM maps INDEXED BY maps_by_author ")
                .push("WHERE author_id = (SELECT id FROM users WHERE name = ")
                .push_bind(name)
                .push(")"),
            Self::Tag(tag) => query
                .push("map_id AS id, map_id AS key FROM map_tags WHERE tag = ")
                .push_bind(tag),
            Self::Search(search) => query
                .push("rowid AS id, rowid AS key FROM search WHERE search MATCH ")
                .push_bind(search.expression()),
            Self::Status(status) => query
                .push("id, id AS key FROM maps INDEXED BY maps_by_status WHERE status = ")
                .push_bind(status),
            Self::Rating(least) => query
                .push("id FROM maps INDEXED BY maps_by_rating WHERE rating_average >= ")
                .push_bind(least),
            Self::Difficulty(scores) => push_between(
                query.push("id FROM maps INDEXED BY maps_by_hardest WHERE hardest_key"),
                keys_of(Sort::Hardest, scores),
            ),
        }
        .push(") AS source");
    }
}

impl Plan<'_> {
    /// The maps with the highest of `keys` that pass the filter, in no set order.
    pub(crate) fn page(self, filter: &Filter, keys: RangeInclusive<i64>, rows: u32) -> Query {
        let (source, key) = match self {
            Self::Walk(source) => (source, "source.key".to_owned()),
            Self::Sort(source, Sort::Newest) => (source, "+tried.id".to_owned()),
            Self::Sort(source, sort) => (source, format!("+tried.{}_key", sort.name())),
        };
        let mut query = Query::new(concat!("SELECT page.key, ", map_columns!()));
        query.push(format_args!(" FROM (SELECT tried.id, {key} AS key FROM "));
        source.push_rows(&mut query);
        query.push(" CROSS JOIN maps AS tried NOT INDEXED ON tried.id = source.id");
        push_between(query.push(format_args!(" WHERE {key}")), keys);
        push_tests(&mut query, filter);
        query.push(format_args!(" ORDER BY {key} DESC LIMIT +"));
        query.push_bind(rows);
        query.push(concat!(") AS page", join_map!("page.id")));
        query
    }
}

fn push_between(query: &mut Query, keys: RangeInclusive<i64>) -> &mut Query {
    query.push(" BETWEEN ").push_bind(*keys.start());
    query.push(" AND ").push_bind(*keys.end())
}

/// The filter, as conditions on the row `tried`.
fn push_tests(query: &mut Query, filter: &Filter) {
    if let Some(status) = filter.status {
        query.push(" AND tried.status = ").push_bind(status);
    }
    if let Some(name) = &filter.author {
        query.push(" AND tried.author_id = (SELECT id FROM users WHERE name = ");
        query.push_bind(name).push(")");
    }
    if let Some(scores) = &filter.difficulty {
        query.push(" AND tried.difficulty_score BETWEEN ");
        query.push_bind(*scores.start());
        query.push(" AND ").push_bind(*scores.end());
    }
    if let Some(least) = filter.min_rating {
        query.push(" AND tried.rating_average >= ").push_bind(least);
    }
    if let Some(tag) = &filter.tag {
        query.push(" AND (SELECT TRUE FROM map_tags WHERE map_id = tried.id AND tag = ");
        query.push_bind(tag).push(")");
    }
    if let Some(search) = &filter.search {
        query.push(" AND (SELECT TRUE FROM map_words WHERE map_id = tried.id");
        for needle in search.needles() {
            query.push(" AND instr(words, ").push_bind(needle).push(")");
        }
        query.push(")");
    }
}
