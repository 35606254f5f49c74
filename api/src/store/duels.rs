//! Wins in duels.

use sokoban_duel::Mode;
use sokoban_wire::DuelStanding;

use super::{Result, Slice, Store, Window};

pub(super) const STANDINGS: &str = "
    SELECT minus_wins, user_id, name, races, walls
    FROM duel_wins CROSS JOIN users ON users.id = user_id
    WHERE (minus_wins, user_id) > (?, ?) AND NOT blocked
    ORDER BY minus_wins, user_id LIMIT +?";

impl Store {
    pub(crate) async fn add_duel_win(&self, user_id: i64, mode: Mode) -> Result<()> {
        let query = sqlx::query(
            "INSERT INTO duel_wins (user_id, races, walls) SELECT id, ?, ? FROM users WHERE id = ?
             ON CONFLICT DO UPDATE SET races = races + excluded.races, walls = walls + excluded.walls",
        );
        let query = query.bind(mode == Mode::Race).bind(mode == Mode::Walls);
        self.execute(query.bind(user_id)).await.map(drop)
    }

    /// The most wins first, then the older account. A key ends with the rank.
    pub(crate) async fn duelists(&self, window: Window<3>) -> Result<Slice<DuelStanding, 3>> {
        let [minus_wins, id, _] = window.after.unwrap_or([i64::MIN, 0, 0]);
        let query = sqlx::query_as(STANDINGS).bind(minus_wins).bind(id);
        let rows: Vec<(i64, _, _, u64, u64)> =
            query.bind(window.rows()).fetch_all(&self.readers).await?;
        Ok(window.ranked(
            rows,
            |(minus_wins, id, user, race_wins, walls_wins), rank| {
                let duelist = DuelStanding {
                    rank: rank as u64,
                    user,
                    wins: race_wins + walls_wins,
                    race_wins,
                    walls_wins,
                };
                ([minus_wins, id, rank], duelist)
            },
        ))
    }
}
