//! Players' solutions, and a map's leaderboard. The last number of a leaderboard's key is the rank,
//! which a deep page would otherwise have to count. Blocked users keep their records, but no rank.

use sokoban_wire::{By, Length, Placing, Ranks, Record, Solution, SolvedMap, Submitted};
use sqlx::SqliteConnection;

use super::bests::{Win, ordered};
use super::maps::{join_map, map_columns};
use super::{Offer, Ranking, Result, Slice, Store, User, Window, help};
use crate::time;

pub(super) const RECORDS: &str = "
    SELECT major, minor, records.id, name, records.created_at, assisted
    FROM records CROSS JOIN users ON users.id = user_id
    WHERE map_id = ? AND measure = ? AND (? OR NOT assisted) AND NOT blocked
        AND (major, minor, records.id) > (?, ?, ?)
    ORDER BY major, minor, records.id LIMIT +?";

pub(super) const SOLVED_MAPS: &str = concat!(
    "SELECT records.id AS key, major, minor, assisted, records.created_at AS solved_at, ",
    map_columns!(),
    " FROM records",
    join_map!("records.map_id"),
    "WHERE user_id = ? AND measure = 'pushes' AND NOT records.private AND records.id < ?
     ORDER BY records.id DESC LIMIT +?"
);

impl Store {
    /// Keeps each of a player's solutions wherever it is their best, or its map's, in one
    /// transaction. Gives nothing for one whose map has gone.
    pub(crate) async fn submit(
        &self,
        user: &User,
        offers: Vec<Offer>,
    ) -> Result<Vec<Option<Submitted>>> {
        let (user_id, uploader) = (user.id, user.uploader());
        self.write(move |db| {
            Box::pin(async move {
                let mut results = Vec::new();
                for mut offer in offers {
                    offer.solved.assisted |=
                        help::was_helped(&mut *db, offer.map_id, user_id).await?;
                    offer.solved.user_id = (!offer.solved.assisted).then_some(user_id);
                    offer.make(db, &uploader).await?;
                    results.push(enter(db, &offer, user_id).await?);
                }
                Ok(results)
            })
        })
        .await
    }

    /// The user's record by this measure, and whether it is assisted.
    pub(crate) async fn record(
        &self,
        map_id: i64,
        user_id: i64,
        by: By,
    ) -> Result<Option<(Solution, bool)>> {
        let query = sqlx::query_as(
            "SELECT lurd, major, minor, assisted FROM records
             WHERE map_id = ? AND user_id = ? AND measure = ?",
        );
        let query = query.bind(map_id).bind(user_id).bind(by.as_str());
        let row = query.fetch_optional(&self.readers).await?;
        Ok(row.map(|(solution, major, minor, assisted)| {
            let (pushes, moves) = ordered(by, major, minor);
            let record = Solution {
                solution,
                pushes,
                moves,
            };
            (record, assisted)
        }))
    }

    /// In rising order.
    pub(crate) async fn solved_map_ids(&self, user_id: i64) -> Result<Vec<i64>> {
        let query = sqlx::query_scalar(
            "SELECT map_id FROM records INDEXED BY records_by_user
             WHERE user_id = ? AND measure = 'pushes' ORDER BY map_id",
        );
        Ok(query.bind(user_id).fetch_all(&self.readers).await?)
    }

    pub(crate) async fn records(
        &self,
        map_id: i64,
        Ranking { by, with_assisted }: Ranking,
        window: Window<4>,
    ) -> Result<Slice<Record, 4>> {
        let [major, minor, id, _] = window.after.unwrap_or_default();
        let query = sqlx::query_as(RECORDS).bind(map_id).bind(by.as_str());
        let query = query
            .bind(with_assisted)
            .bind(major)
            .bind(minor)
            .bind(id)
            .bind(window.rows());
        let rows: Vec<(i64, i64, _, _, _, _)> = query.fetch_all(&self.readers).await?;
        Ok(window.ranked(
            rows,
            |(major, minor, id, user, created_at, assisted), rank| {
                let (pushes, moves) = ordered(by, major as u64, minor as u64);
                let record = Record {
                    rank: rank as u64,
                    user,
                    pushes,
                    moves,
                    assisted,
                    solved: None,
                    assisted_maps: None,
                    created_at,
                };
                ([major, minor, id, rank], record)
            },
        ))
    }

    /// Gives nothing if the user has no record on the map.
    pub(crate) async fn placing(&self, map_id: i64, user_id: i64) -> Result<Option<Placing>> {
        // One transaction, so that no rank is above the number of players.
        let mut db = self.readers.begin().await?;
        let pushes = rank(&mut db, map_id, user_id, By::Pushes).await?;
        if pushes == 0 {
            return Ok(None);
        }
        let moves = rank(&mut db, map_id, user_id, By::Moves).await?;
        let query = sqlx::query_scalar(
            "SELECT count(*) FROM records CROSS JOIN users ON users.id = user_id
             WHERE map_id = ? AND measure = 'pushes' AND NOT blocked",
        );
        Ok(Some(Placing {
            rank: Ranks { pushes, moves },
            players: query.bind(map_id).fetch_one(&mut *db).await?,
        }))
    }

    pub(crate) async fn solved_ids(&self, user_id: i64) -> Result<Vec<u64>> {
        let sql = "SELECT map_id FROM records WHERE user_id = ? AND measure = 'pushes'";
        let query = sqlx::query_scalar(sql).bind(user_id);
        Ok(query.fetch_all(&self.readers).await?)
    }

    /// The latest record first.
    pub(crate) async fn solved_maps(
        &self,
        user_id: i64,
        window: Window,
    ) -> Result<Slice<SolvedMap>> {
        let query = sqlx::query_as(SOLVED_MAPS).bind(user_id);
        window.descend(query, &self.readers).await
    }
}

/// Enters one solution on both leaderboards.
async fn enter(
    db: &mut SqliteConnection,
    offer: &Offer,
    user_id: i64,
) -> sqlx::Result<Option<Submitted>> {
    let (map_id, solved) = (offer.map_id, &offer.solved);
    let mut improved = false;
    for (by, win) in solved.wins() {
        improved |= keep_best(db, offer, user_id, by, win).await?;
    }
    let query = sqlx::query_as(
        "SELECT (SELECT count(*) FROM records CROSS JOIN users ON users.id = user_id
                 WHERE map_id = ?1 AND measure = 'pushes' AND NOT blocked),
                pushes, moves
         FROM maps WHERE id = ?1",
    );
    let map = query.bind(map_id).fetch_optional(&mut *db).await?;
    let Some((players, pushes, moves)) = map else {
        return Ok(None);
    };
    let length = solved.by_pushes.length;
    Ok(Some(Submitted {
        pushes: length.pushes as usize,
        moves: length.moves as usize,
        improved,
        assisted: solved.assisted,
        rank: Ranks {
            pushes: rank(db, map_id, user_id, By::Pushes).await?,
            moves: rank(db, map_id, user_id, By::Moves).await?,
        },
        players,
        best: Length { pushes, moves },
    }))
}

/// Says whether the solution became the user's record. Any unassisted one beats any assisted one.
async fn keep_best(
    db: &mut SqliteConnection,
    offer: &Offer,
    user_id: i64,
    measure: By,
    win: &Win,
) -> sqlx::Result<bool> {
    let (major, minor) = win.columns(measure);
    let query = sqlx::query(
        "INSERT INTO past_records
         SELECT id, map_id, user_id, measure, major, minor, assisted, created_at, ?8 FROM records
         WHERE map_id = ?1 AND user_id = ?2 AND measure = ?3
             AND (assisted, major, minor) > (?4, ?5, ?6);
         DELETE FROM records WHERE map_id = ?1 AND user_id = ?2 AND measure = ?3
             AND (assisted, major, minor) > (?4, ?5, ?6);
         INSERT INTO records (map_id, user_id, measure, assisted, major, minor, lurd, created_at,
                              private)
         SELECT id, ?2, ?3, ?4, ?5, ?6, ?7, ?8, share_key IS NOT NULL FROM maps WHERE id = ?1
         ON CONFLICT DO NOTHING",
    );
    let query = query
        .bind(offer.map_id)
        .bind(user_id)
        .bind(measure.as_str());
    let query = query.bind(offer.solved.assisted).bind(major).bind(minor);
    let query = query.bind(&win.lurd).bind(time::now());
    Ok(query.execute(db).await?.rows_affected() > 0)
}

async fn rank(
    db: &mut SqliteConnection,
    map_id: i64,
    user_id: i64,
    measure: By,
) -> sqlx::Result<u64> {
    let query = sqlx::query_scalar(
        "SELECT count(*) FROM records AS own CROSS JOIN records AS other USING (map_id, measure)
         CROSS JOIN users ON users.id = other.user_id
         WHERE own.map_id = ? AND own.user_id = ? AND own.measure = ? AND NOT blocked
             AND (other.major, other.minor, other.id) <= (own.major, own.minor, own.id)",
    );
    query
        .bind(map_id)
        .bind(user_id)
        .bind(measure.as_str())
        .fetch_one(db)
        .await
}
