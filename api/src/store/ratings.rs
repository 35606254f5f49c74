//! Stars and comments.

use sokoban_wire::{Rating, Vote};

use super::rows::read;
use super::{Result, Slice, Store, Window, maps};

macro_rules! select_votes {
    ($rest:literal) => {
        concat!(
            "SELECT ratings.id AS key, name AS user, stars, comment, ratings.created_at
             FROM ratings CROSS JOIN users ON users.id = user_id WHERE map_id = ? AND ",
            $rest
        )
    };
}

pub(super) const VOTES: &str = select_votes!("ratings.id < ? ORDER BY ratings.id DESC LIMIT +?");
const VOTE: &str = select_votes!("user_id = ?");

impl Store {
    /// Replaces the user's rating. Gives it, and the map's new average, unless the map has gone.
    pub(crate) async fn rate(
        &self,
        map_id: i64,
        user_id: i64,
        stars: u8,
        comment: String,
    ) -> Result<Option<(Vote, Rating)>> {
        let replace = sqlx::query(
            "DELETE FROM ratings WHERE map_id = ?1 AND user_id = ?2;
             INSERT INTO ratings (map_id, user_id, stars, comment)
             SELECT id, ?2, ?3, ?4 FROM maps WHERE id = ?1",
        );
        let replace = replace.bind(map_id).bind(user_id).bind(stars).bind(comment);
        self.write(move |db| {
            Box::pin(async move {
                replace.execute(&mut *db).await?;
                let query = sqlx::query(VOTE).bind(map_id).bind(user_id);
                let vote = query.try_map(read).fetch_optional(&mut *db).await?;
                Ok(vote.zip(maps::fetch(db, map_id).await?.map(|map| map.rating)))
            })
        })
        .await
    }

    pub(crate) async fn delete_vote(&self, map_id: i64, user_id: i64) -> Result<()> {
        let query = sqlx::query("DELETE FROM ratings WHERE map_id = ? AND user_id = ?");
        self.execute(query.bind(map_id).bind(user_id))
            .await
            .map(drop)
    }

    pub(crate) async fn vote(&self, map_id: i64, user_id: i64) -> Result<Option<Vote>> {
        let query = sqlx::query(VOTE).bind(map_id).bind(user_id);
        Ok(query.try_map(read).fetch_optional(&self.readers).await?)
    }

    /// The newest first.
    pub(crate) async fn votes(&self, map_id: i64, window: Window) -> Result<Slice<Vote>> {
        let query = sqlx::query_as(VOTES).bind(map_id);
        window.descend(query, &self.readers).await
    }
}
