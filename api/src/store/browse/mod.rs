//! Finding maps, with a bound on the rows that a request reads.
//!
//! No set of indexes covers every mix of filters and order. But a filter that many maps pass fills
//! a page after a short walk along the order's index, and a filter that few maps pass has a short
//! index of its own, whose rows can be sorted. The two plans take turns with growing allowances
//! until one finishes. If neither does, the page is short and its cursor says how far the walk came.

mod filter;
mod sql;
#[cfg(test)]
mod tests;

use std::cmp::Reverse;

use sokoban_wire::{Map, Sort, Tag};
use sqlx::SqliteConnection;

use super::slice::Keyed;
use super::{Result, Slice, Store, Window};
pub(crate) use filter::Filter;
use filter::keys_of;
pub(super) use sql::{Source, Walk};

/// What one turn may read. Sorting a row costs about as much as forty steps of a walk, and
/// gathering one as much as three.
#[derive(Clone, Copy)]
struct Allowance {
    /// In the units of [`Walk::cost_per_row`].
    steps: u32,
    /// An index with fewer rows is sorted.
    sorted: u32,
    /// A tag or a search with fewer maps is gathered into a set for the next walks.
    gathered: u32,
}

const ALLOWANCES: [Allowance; 4] = [
    Allowance {
        steps: 4096,
        sorted: 768,
        gathered: 16_384,
    },
    Allowance {
        steps: 49_152,
        sorted: 3072,
        gathered: 65_536,
    },
    Allowance {
        steps: 131_072,
        sorted: 16_384,
        gathered: 0,
    },
    Allowance {
        steps: 1_048_576,
        sorted: 65_536,
        gathered: 0,
    },
];

pub(super) const TAGS: &str = "
    SELECT maps_key AS key, tag, maps FROM tags WHERE maps_key < ? ORDER BY maps_key DESC LIMIT +?";

impl Store {
    pub(crate) async fn browse(
        &self,
        filter: &Filter,
        sort: Sort,
        window: Window,
    ) -> Result<Slice<Map>> {
        self.browse_within(&ALLOWANCES, filter, sort, window).await
    }

    async fn browse_within(
        &self,
        allowances: &[Allowance],
        filter: &Filter,
        sort: Sort,
        window: Window,
    ) -> Result<Slice<Map>> {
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
        allowances: &[Allowance],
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
        let mut walk = Walk::new(filter, sort);
        if walk.passes_every_row() {
            let mut query = walk.page(floor..=top, window.rows(), window.rows());
            *found = query.build_query_as().fetch_all(&self.readers).await?;
            return Ok(None);
        }
        // One snapshot, so that a map whose key changes between turns is not found twice.
        let mut db = self.readers.begin().await?;
        let mut stopped_at = None;
        for &allowance in allowances {
            let rows = allowance.steps.div_ceil(walk.cost_per_row());
            let mut query = walk.page(floor..=top, rows, window.rows() - found.len() as u32);
            found.extend(query.build_query_as().fetch_all(&mut *db).await?);
            let wanted = window.rows() - found.len() as u32;
            if wanted == 0 {
                return Ok(None);
            }
            if let Some(source) = short_source(&mut db, &mut walk, allowance).await? {
                let rest = floor..=found.iter().map(|row| row.key - 1).fold(top, i64::min);
                let mut query = source.sorted_page(filter, sort, rest, wanted);
                found.extend(query.build_query_as().fetch_all(&mut *db).await?);
                return Ok(None);
            }
            let mut query = walk.end(floor..=top, rows);
            stopped_at = query.build_query_scalar().fetch_optional(&mut *db).await?;
            match stopped_at {
                Some(key) => top = key - 1,
                None => break,
            }
        }
        Ok(stopped_at)
    }

    /// The most used first.
    pub(crate) async fn tags(&self, window: Window) -> Result<Slice<Tag>> {
        window.descend(sqlx::query_as(TAGS), &self.readers).await
    }
}

/// A filter's index that is short enough to sort. Those that are only short enough to gather are
/// given to the walk.
async fn short_source<'a>(
    db: &mut SqliteConnection,
    walk: &mut Walk<'a>,
    allowance: Allowance,
) -> sqlx::Result<Option<Source<'a>>> {
    for source in walk.alternatives() {
        let gathered = if walk.could_gather(source) {
            allowance.gathered
        } else {
            0
        };
        let mut query = source.count_up_to(gathered.max(allowance.sorted));
        let count: u32 = query.build_query_scalar().fetch_one(&mut *db).await?;
        if count < allowance.sorted {
            return Ok(Some(source));
        }
        if count < gathered {
            walk.gather(source);
        }
    }
    Ok(None)
}
