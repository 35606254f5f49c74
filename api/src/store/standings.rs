//! The leaderboards that add up several maps: the overall one, and a collection's.

use sokoban_wire::{By, Total};

use super::bests::ordered;
use super::{Result, Slice, Store, Window};

pub(super) const TOTALS: &str = "
    SELECT minus_solved, major, minor, user_id, name, assisted
    FROM totals CROSS JOIN users ON users.id = user_id
    WHERE measure = ? AND with_assisted = ? AND NOT blocked
        AND (minus_solved, major, minor, user_id) > (?, ?, ?, ?)
    ORDER BY minus_solved, major, minor, user_id LIMIT +?";

/// Records have rising ids, so `latest` ranks first the one of two equals who got there first.
const COLLECTION_TOTALS: &str = "
    WITH members AS (SELECT value AS map_id FROM json_each(?1)),
    held AS (
        SELECT id, user_id, major, minor, assisted FROM members CROSS JOIN records USING (map_id)
        WHERE measure = ?2 AND (?4 IS NULL OR created_at <= ?4)
        UNION ALL
        SELECT id, user_id, major, minor, assisted
        FROM members CROSS JOIN past_records USING (map_id)
        WHERE measure = ?2 AND created_at <= ?4 AND replaced_at > ?4
    ),
    sums AS (
        SELECT -count(*) AS minus_solved, sum(major) AS major, sum(minor) AS minor,
               max(id) AS latest, sum(assisted) AS assisted, user_id
        FROM held WHERE ?3 OR NOT assisted GROUP BY user_id
    )
    SELECT minus_solved, major, minor, latest, name, assisted
    FROM sums CROSS JOIN users ON users.id = user_id
    WHERE (minus_solved, major, minor, latest) > (?5, ?6, ?7, ?8) AND NOT blocked
    ORDER BY minus_solved, major, minor, latest LIMIT +?9";

/// The columns of both queries.
type Row = (i64, i64, i64, i64, String, u64);

const START: [i64; 5] = [i64::MIN, 0, 0, 0, 0];

/// What a leaderboard counts.
#[derive(Clone, Copy)]
pub(crate) struct Ranking {
    pub(crate) by: By,
    pub(crate) with_assisted: bool,
}

impl Store {
    /// The most maps solved first, then the lowest sum.
    pub(crate) async fn totals(
        &self,
        ranking: Ranking,
        window: Window<5>,
    ) -> Result<Slice<Total, 5>> {
        let [minus_solved, major, minor, id, _] = window.after.unwrap_or(START);
        let query = sqlx::query_as(TOTALS).bind(ranking.by.as_str());
        let query = query.bind(ranking.with_assisted).bind(minus_solved);
        let query = query.bind(major).bind(minor).bind(id).bind(window.rows());
        Ok(ranked(
            query.fetch_all(&self.readers).await?,
            ranking.by,
            window,
        ))
    }

    /// As [`Self::totals`], over these maps, and with the records that stood at the time `until`.
    pub(crate) async fn totals_on(
        &self,
        map_ids: &[u64],
        ranking: Ranking,
        until: Option<&str>,
        window: Window<5>,
    ) -> Result<Slice<Total, 5>> {
        let [minus_solved, major, minor, latest, _] = window.after.unwrap_or(START);
        let query = sqlx::query_as(COLLECTION_TOTALS).bind(super::to_json(&map_ids)?);
        let query = query.bind(ranking.by.as_str()).bind(ranking.with_assisted);
        let query = query.bind(until).bind(minus_solved).bind(major).bind(minor);
        let query = query.bind(latest).bind(window.rows());
        Ok(ranked(
            query.fetch_all(&self.readers).await?,
            ranking.by,
            window,
        ))
    }
}

fn ranked(rows: Vec<Row>, by: By, window: Window<5>) -> Slice<Total, 5> {
    window.ranked(rows, |row, rank| {
        let (minus_solved, major, minor, tie, user, assisted_maps) = row;
        let (pushes, moves) = ordered(by, major as u64, minor as u64);
        let total = Total {
            rank: rank as u64,
            user,
            solved: minus_solved.unsigned_abs(),
            pushes,
            moves,
            assisted: assisted_maps > 0,
            assisted_maps,
        };
        ([minus_solved, major, minor, tie, rank], total)
    })
}
