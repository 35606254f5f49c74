//! Parts of lists. A part starts from a key on an index, so a deep one costs no more than the first.
//!
//! Queries say `LIMIT +?`, since SQLite would plan a bare `LIMIT ?` anew for each use.

use sqlx::query::QueryAs;
use sqlx::sqlite::{SqliteArguments, SqliteRow};
use sqlx::{FromRow, Row, Sqlite, SqlitePool};

use super::Result;
use super::rows::FromColumns;

/// Which part of a list is wanted. Its keys have `N` numbers.
#[derive(Clone, Copy)]
pub(crate) struct Window<const N: usize = 1> {
    /// The key on which the part before ended.
    pub(crate) after: Option<[i64; N]>,
    pub(crate) limit: u32,
}

/// A part of a list.
pub(crate) struct Slice<T, const N: usize = 1> {
    pub(crate) items: Vec<T>,
    /// Where the next part starts, if there is one.
    pub(crate) next: Option<[i64; N]>,
}

/// A row with a `key` column.
pub(super) struct Keyed<T> {
    pub(super) key: i64,
    pub(super) item: T,
}

impl<T: FromColumns> FromRow<'_, SqliteRow> for Keyed<T> {
    fn from_row(row: &SqliteRow) -> sqlx::Result<Self> {
        let (key, item) = (row.try_get("key")?, T::from_columns(row)?);
        Ok(Self { key, item })
    }
}

impl<const N: usize> Window<N> {
    /// The whole list.
    pub(crate) const WHOLE: Self = Self {
        after: None,
        limit: u32::MAX - 1,
    };

    /// One more row than is wanted shows whether a part follows.
    pub(super) fn rows(&self) -> u32 {
        self.limit + 1
    }

    pub(super) fn slice<T>(&self, rows: impl IntoIterator<Item = ([i64; N], T)>) -> Slice<T, N> {
        let mut rows = rows.into_iter();
        let (keys, items): (Vec<_>, _) = rows.by_ref().take(self.limit as usize).unzip();
        let next = rows.next().and(keys.last().copied());
        Slice { items, next }
    }

    /// As [`Self::slice`] for a leaderboard, whose keys end with the rank. `place` takes a row and
    /// its rank.
    pub(super) fn ranked<R, T>(
        &self,
        rows: Vec<R>,
        place: impl Fn(R, i64) -> ([i64; N], T),
    ) -> Slice<T, N> {
        let before = self.after.map_or(0, |key| key[N - 1]);
        let rows = rows.into_iter().zip(1..);
        self.slice(rows.map(|(row, nth)| place(row, before.saturating_add(nth))))
    }
}

impl Window {
    /// Runs a query whose last two parameters are the key to stay below and the number of rows.
    pub(super) async fn descend<T: FromColumns>(
        &self,
        query: QueryAs<'_, Sqlite, Keyed<T>, SqliteArguments>,
        readers: &SqlitePool,
    ) -> Result<Slice<T>> {
        let [below] = self.after.unwrap_or([i64::MAX]);
        let query = query.bind(below).bind(self.rows());
        let rows = query.fetch_all(readers).await?;
        Ok(self.slice(rows.into_iter().map(|row| ([row.key], row.item))))
    }
}
