//! Finding maps, with a bound on the rows that a request reads.
//!
//! No set of indexes covers every mix of filters and order. But a filter that many maps pass fills
//! a page after a short walk along the order's index, and a filter that few maps pass has a short
//! index of its own, whose rows can be sorted. The two plans take turns with growing allowances
//! until one finishes. If neither does, the page is short and its cursor says how far the walk came.

mod sql;
#[cfg(test)]
mod tests;

use std::cmp::Reverse;
use std::ops::RangeInclusive;

use serde::Deserialize;
use utoipa::ToSchema;

use super::slice::Keyed;
use super::{Search, Slice, Store, Window};
use crate::model::{Map, Status, Tag};
pub(super) use sql::{Plan, Source};

/// For each turn: how many rows to walk, and how few must pass a filter for them to be sorted.
const ALLOWANCES: [(u32, u32); 3] = [(256, 2048), (4096, 16_384), (32_768, 65_536)];

/// The low bits of a sort key hold the id.
const ID_BITS: u32 = 40;

pub(super) const TAGS: &str = "
    SELECT maps_key AS key, tag, maps FROM tags WHERE maps_key < ? ORDER BY maps_key DESC LIMIT +?";

/// Which maps to list.
#[derive(Default)]
pub(crate) struct Filter {
    pub(crate) search: Option<Search>,
    pub(crate) status: Option<Status>,
    pub(crate) author: Option<String>,
    pub(crate) tag: Option<String>,
    pub(crate) difficulty: Option<RangeInclusive<f64>>,
    pub(crate) min_rating: Option<f64>,
}

/// An order of maps. Ties go to the newest.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, ToSchema)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Sort {
    #[default]
    Newest,
    Top,
    Popular,
    Easiest,
    Hardest,
}

impl Sort {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Newest => "newest",
            Self::Top => "top",
            Self::Popular => "popular",
            Self::Easiest => "easiest",
            Self::Hardest => "hardest",
        }
    }
}

impl Filter {
    /// An index for each filter, the likeliest to be short first.
    pub(super) fn sources(&self) -> Vec<Source<'_>> {
        let sources = [
            self.author.as_deref().map(Source::Author),
            self.tag.as_deref().map(Source::Tag),
            self.search.as_ref().map(Source::Search),
            self.status.map(Source::Status),
            self.min_rating.map(Source::Rating),
            self.difficulty.as_ref().map(Source::Difficulty),
        ];
        sources.into_iter().flatten().collect()
    }

    /// Only solvable maps have a score.
    fn excludes_scores(&self) -> bool {
        self.status.is_some_and(|status| status != Status::Solvable)
    }

    fn is_impossible(&self) -> bool {
        self.search.as_ref().is_some_and(Search::is_empty)
            || (self.excludes_scores() && self.difficulty.is_some())
    }
}

/// A range of keys that holds every map with one of these scores.
fn keys_of(sort: Sort, scores: &RangeInclusive<f64>) -> RangeInclusive<i64> {
    let hundredths = |score: &f64| (score.clamp(0.0, 100.0) * 100.0).round() as i64;
    let (low, high) = (hundredths(scores.start()), hundredths(scores.end()));
    let (first, last) = match sort {
        Sort::Hardest => (1 + low, 1 + high),
        Sort::Easiest => (10_001 - high, 10_001 - low),
        _ => return 0..=i64::MAX,
    };
    first << ID_BITS..=((last + 1) << ID_BITS) - 1
}

impl Store {
    pub(crate) async fn browse(
        &self,
        filter: &Filter,
        sort: Sort,
        window: Window,
    ) -> sqlx::Result<Slice<Map>> {
        self.browse_within(&ALLOWANCES, filter, sort, window).await
    }

    async fn browse_within(
        &self,
        allowances: &[(u32, u32)],
        filter: &Filter,
        sort: Sort,
        window: Window,
    ) -> sqlx::Result<Slice<Map>> {
        let (mut found, mut stopped_at) = (Vec::new(), None);
        if !filter.is_impossible() {
            stopped_at = self
                .find(allowances, filter, sort, window, &mut found)
                .await?;
        }
        found.sort_unstable_by_key(|row| Reverse(row.key));
        let mut slice = window.slice(found.into_iter().map(|row| ([row.key], row.item)));
        slice.next = slice.next.or(stopped_at.map(|key| [key]));
        Ok(slice)
    }

    /// Fills `found`. If the allowances run out first, gives the last key that it looked at.
    async fn find(
        &self,
        allowances: &[(u32, u32)],
        filter: &Filter,
        sort: Sort,
        window: Window,
        found: &mut Vec<Keyed<Map>>,
    ) -> sqlx::Result<Option<i64>> {
        let sort = match sort {
            // Without a score, these keys are the ids.
            Sort::Easiest | Sort::Hardest if filter.excludes_scores() => Sort::Newest,
            sort => sort,
        };
        let scores = filter.difficulty.as_ref();
        let (floor, mut top) = scores.map_or((0, i64::MAX), |all| keys_of(sort, all).into_inner());
        if let Some([after]) = window.after {
            top = top.min(after.saturating_sub(1));
        }
        let sources = filter.sources();
        let mut path = Source::Order(sort);
        // One snapshot, so that a map whose key changes between turns is not found twice.
        let mut db = self.readers.begin().await?;
        let mut stopped_at = None;
        for &(walked, sorted) in allowances {
            let mut horizon: Option<i64> = None;
            if !sources.is_empty() {
                let mut query = path.horizon(floor..=top, walked);
                horizon = query.build_query_scalar().fetch_optional(&mut *db).await?;
            }
            let wanted = window.rows() - found.len() as u32;
            let keys = horizon.unwrap_or(floor)..=top;
            let mut query = Plan::Walk(path).page(filter, keys, wanted);
            found.extend(query.build_query_as().fetch_all(&mut *db).await?);
            let wanted = window.rows() - found.len() as u32;
            stopped_at = horizon.filter(|_| wanted > 0);
            let Some(horizon) = stopped_at else { break };
            top = horizon - 1;

            for &source in &sources {
                let mut query = source.count_up_to(sorted);
                let count: u32 = query.build_query_scalar().fetch_one(&mut *db).await?;
                if count < sorted {
                    let mut query = Plan::Sort(source, sort).page(filter, floor..=top, wanted);
                    found.extend(query.build_query_as().fetch_all(&mut *db).await?);
                    return Ok(None);
                }
            }
            // A filter's index that lists maps by id is a shorter way through the newest.
            if sort == Sort::Newest && sources[0].is_by_id() {
                path = sources[0];
            }
        }
        Ok(stopped_at)
    }

    /// The most used first.
    pub(crate) async fn tags(&self, window: Window) -> sqlx::Result<Slice<Tag>> {
        window.descend(sqlx::query_as(TAGS), &self.readers).await
    }
}
