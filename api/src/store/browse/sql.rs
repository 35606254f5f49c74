//! The queries of browsing. They name their indexes and join order, so that their cost does not
//! depend on the planner's guesses.

use std::ops::RangeInclusive;

use sokoban_wire::{Sort, Status};
use sqlx::{QueryBuilder, Sqlite};

use super::{Filter, keys_of};
use crate::store::Search;
use crate::store::maps::{join_map, map_columns};

type Query = QueryBuilder<Sqlite>;

/// What it costs to read a row from anywhere in a table, and from one tag's part of its index.
const LOOKUP_COST: u32 = 40;
const TAG_COST: u32 = 8;

const JOIN_TRIED: &str = " CROSS JOIN maps AS tried NOT INDEXED ON tried.id = source.id";

/// One filter's index, as rows with a map's `id`.
#[derive(Clone, Copy)]
pub(crate) enum Source<'a> {
    Author(&'a str),
    Tag(&'a str),
    Search(&'a Search),
    Status(Status),
    Rating(f64),
    Difficulty(&'a RangeInclusive<f64>),
}

impl Source<'_> {
    fn is_by_id(self) -> bool {
        use Source::{Author, Search, Status, Tag};
        matches!(self, Author(_) | Tag(_) | Search(_) | Status(_))
    }

    /// Only listed maps have tags and words.
    fn has_only_listed_maps(self) -> bool {
        matches!(self, Self::Tag(_) | Self::Search(_))
    }

    /// Reads all of the index, for the maps with the highest of `keys` that pass the filter.
    pub(crate) fn sorted_page(
        self,
        filter: &Filter,
        sort: Sort,
        keys: RangeInclusive<i64>,
        wanted: u32,
    ) -> Query {
        let key = format!("+{}", key_of(sort));
        page_of(wanted, |query| {
            query.push(format_args!("SELECT tried.id, {key} AS key FROM "));
            self.push_rows(query);
            push_between(query.push(format_args!("{JOIN_TRIED} WHERE {key}")), keys);
            query.push(" AND tried.listed");
            push_tests(query, filter, None);
            query.push(format_args!(" ORDER BY {key} DESC"));
        })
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
            Self::Author(name) => query
                .push("id FROM maps INDEXED BY maps_by_author ")
                .push("WHERE author_id = (SELECT id FROM users WHERE name = ")
                .push_bind(name)
                .push(")"),
            Self::Tag(tag) => query
                .push("map_id AS id FROM map_tags WHERE tag = ")
                .push_bind(tag),
            Self::Search(search) => query
                .push("rowid AS id FROM search WHERE search MATCH ")
                .push_bind(search.expression()),
            Self::Status(status) => query
                .push("id FROM maps INDEXED BY maps_by_status WHERE status = ")
                .push_bind(status.as_str()),
            Self::Rating(least) => query
                .push("id FROM maps INDEXED BY maps_by_rating WHERE rating_average >= ")
                .push_bind(least),
            Self::Difficulty(scores) => push_between(
                query.push("id FROM maps INDEXED BY maps_by_hardest WHERE listed AND hardest_key"),
                keys_of(Sort::Hardest, scores),
            ),
        }
        .push(") AS source");
    }
}

/// A scan of an index in the page's order, which tests each map against the filter.
pub(crate) struct Walk<'a> {
    filter: &'a Filter,
    sort: Sort,
    /// For `newest`, a filter's own index is scanned in place of the order's, if it is in order of id.
    shortcut: Option<Source<'a>>,
    gathered: Option<Source<'a>>,
}

impl<'a> Walk<'a> {
    pub(crate) fn new(filter: &'a Filter, sort: Sort) -> Self {
        let first = filter.sources().first().copied();
        Self {
            filter,
            sort,
            shortcut: first.filter(|source| sort == Sort::Newest && source.is_by_id()),
            gathered: None,
        }
    }

    /// The filters' indexes that might be quicker to sort than this scan. The only filter is not among
    /// them if its index is the one being scanned.
    pub(super) fn alternatives(&self) -> Vec<Source<'a>> {
        let mut sources = self.filter.sources();
        if self.shortcut.is_some() && sources.len() == 1 {
            sources.clear();
        }
        sources
    }

    pub(super) fn passes_every_row(&self) -> bool {
        let is_exact = self.filter.search.as_ref().is_none_or(Search::is_exact);
        let is_plain = !self.filter.only_xop && !self.meets_unlisted_maps();
        is_exact && is_plain && self.alternatives().is_empty()
    }

    /// An order's own index holds no private or revised map.
    fn meets_unlisted_maps(&self) -> bool {
        self.shortcut
            .is_some_and(|source| !source.has_only_listed_maps())
    }

    /// In steps along an order's index, which holds all that is tested but tags and words.
    pub(super) fn cost_per_row(&self) -> u32 {
        let Filter { tag, search, .. } = self.filter;
        if self.shortcut.is_some() {
            LOOKUP_COST
        } else if self.gathered.is_some() {
            2
        } else if search.is_some() {
            LOOKUP_COST
        } else if tag.is_some() {
            TAG_COST
        } else {
            1
        }
    }

    pub(super) fn could_gather(&self, source: Source<'_>) -> bool {
        self.shortcut.is_none()
            && self.gathered.is_none()
            && matches!(source, Source::Tag(_) | Source::Search(_))
    }

    /// From now on, only maps in this index are tested further.
    pub(crate) fn gather(&mut self, source: Source<'a>) {
        self.gathered = Some(source);
    }

    /// The first maps that pass, of the `rows` with the highest of `keys`.
    pub(crate) fn page(&self, keys: RangeInclusive<i64>, rows: u32, wanted: u32) -> Query {
        page_of(wanted, |query| {
            query.push("SELECT id, key FROM (SELECT tried.id, ");
            // Unlike a bare `AND`, this stops at the first test that fails.
            query.push("CASE WHEN TRUE");
            if self.meets_unlisted_maps() {
                query.push(" AND tried.listed");
            }
            push_tests(query, self.filter, self.gathered);
            query.push(" THEN TRUE END AS passes, ");
            self.push_path(query, JOIN_TRIED, keys);
            query.push(" LIMIT +").push_bind(rows);
            query.push(") AS walked WHERE passes ORDER BY key DESC");
        })
    }

    /// The last key of such a walk, unless the index ends before it.
    pub(crate) fn end(&self, keys: RangeInclusive<i64>, rows: u32) -> Query {
        let mut query = Query::new("SELECT ");
        self.push_path(&mut query, "", keys);
        query.push(" LIMIT 1 OFFSET +").push_bind(rows - 1);
        query
    }

    fn push_path(&self, query: &mut Query, join: &str, keys: RangeInclusive<i64>) {
        let key = self
            .shortcut
            .map_or(key_of(self.sort), |_| "source.id".to_owned());
        query.push(format_args!("{key} AS key FROM "));
        if let Some(source) = self.shortcut {
            source.push_rows(query);
            query.push(join).push(" WHERE ");
        } else {
            let (rated, scored) = (&self.filter.min_rating, &self.filter.difficulty);
            // SQLite uses a partial index only if the query repeats its condition.
            let (part, condition) = match self.sort {
                Sort::Newest if rated.is_some() => ("rated_", "rating_count > 0 AND "),
                Sort::Newest if scored.is_some() => {
                    ("scored_", "difficulty_score IS NOT NULL AND ")
                }
                _ => ("", ""),
            };
            let order = self.sort.as_str();
            query.push(format_args!(
                "maps AS tried INDEXED BY {part}maps_by_{order} WHERE listed AND {condition}"
            ));
        }
        push_between(query.push(&key), keys);
        query.push(format_args!(" ORDER BY {key} DESC"));
    }
}

fn key_of(sort: Sort) -> String {
    match sort {
        Sort::Newest => "tried.id".to_owned(),
        sort => format!("tried.{}_key", sort.as_str()),
    }
}

/// The whole maps, in no set order, of the first rows of a query for `id` and `key`.
fn page_of(wanted: u32, push_query: impl FnOnce(&mut Query)) -> Query {
    let mut query = Query::new(concat!("SELECT page.key, ", map_columns!(), " FROM ("));
    push_query(&mut query);
    query.push(" LIMIT +").push_bind(wanted);
    query.push(concat!(") AS page", join_map!("page.id")));
    query
}

fn push_between(query: &mut Query, keys: RangeInclusive<i64>) -> &mut Query {
    query.push(" BETWEEN ").push_bind(*keys.start());
    query.push(" AND ").push_bind(*keys.end())
}

/// The filter, as conditions on the row `tried`, the cheapest first.
fn push_tests(query: &mut Query, filter: &Filter, gathered: Option<Source<'_>>) {
    if filter.only_xop {
        query.push(" AND NOT tried.covered");
    }
    if let Some(status) = filter.status {
        query
            .push(" AND tried.status = ")
            .push_bind(status.as_str());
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
    if let Some(source) = gathered {
        source.push_rows(query.push(" AND tried.id IN (SELECT id FROM "));
        query.push(")");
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
