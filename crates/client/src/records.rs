//! Solutions, leaderboards and stars.

use std::fmt;

use serde::{Deserialize, Serialize};
use serde_json::json;
use sokoban_engine::Lurd;
use ureq::http::Method;

use crate::browse::query;
use crate::{Client, Error, Page, Rating};

/// A solution that the service has replayed. It prints as one line.
#[derive(Clone, Debug, Deserialize)]
#[non_exhaustive]
#[allow(missing_docs)]
pub struct Submitted {
    pub pushes: usize,
    pub moves: usize,
    /// Whether it beats the user's own record.
    pub improved: bool,
    /// Where the user's record now stands.
    pub rank: Ranks,
    /// How many users have solved the map.
    pub players: u64,
}

/// A place on each of a map's two leaderboards, from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[non_exhaustive]
#[allow(missing_docs)]
pub struct Ranks {
    pub pushes: u64,
    pub moves: u64,
}

impl fmt::Display for Submitted {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { rank, players, .. } = self;
        let news = if self.improved {
            "New record"
        } else {
            "Your record stands"
        };
        write!(
            f,
            "{news}: rank {} of {players} by pushes, {} by moves",
            rank.pushes, rank.moves
        )
    }
}

/// What a leaderboard counts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum By {
    #[default]
    Pushes,
    Moves,
}

/// A line of a leaderboard.
#[derive(Clone, Debug, Deserialize)]
#[non_exhaustive]
#[allow(missing_docs)]
pub struct Record {
    pub rank: u64,
    pub user: String,
    pub pushes: u64,
    pub moves: u64,
    /// On the overall board, the number of maps that the totals cover.
    pub solved: Option<u64>,
}

#[derive(Deserialize)]
struct Best {
    solution: String,
}

#[derive(Deserialize)]
struct Rated {
    rating: Rating,
}

impl Client {
    /// Enters a win on a map's leaderboards. It needs a login.
    pub fn submit_solution(&self, id: u64, solution: &Lurd) -> Result<Submitted, Error> {
        let body = json!({"solution": solution.to_string()});
        let reply = self.send_json(Method::POST, &format!("/maps/{id}/solutions"), &body);
        reply.map_err(|error| self.about_map(id, error))?.json()
    }

    /// The best solution that the service knows, if it has the map and knows one.
    pub fn best_solution(&self, id: u64) -> Result<Option<Lurd>, Error> {
        let Best { solution } = match self.get(&format!("/maps/{id}/solution")) {
            Err(error) if error.is_not_found() => return Ok(None),
            reply => reply?.json()?,
        };
        let solution = solution.parse().map(Some);
        solution.map_err(|_| self.not_sokoban("its solution is not LURD"))
    }

    /// A page of one map's leaderboard, or of the overall one.
    pub fn leaderboard(
        &self,
        map: Option<u64>,
        by: By,
        cursor: Option<&str>,
    ) -> Result<Page<Record>, Error> {
        let query = query(&json!({"by": by, "cursor": cursor}));
        let Some(id) = map else {
            return self.get(&format!("/leaderboard{query}"))?.json();
        };
        let reply = self.get(&format!("/maps/{id}/leaderboard{query}"));
        reply.map_err(|error| self.about_map(id, error))?.json()
    }

    /// Sets the user's rating of a map, from 1 to 5 stars, and gives the map's new average.
    pub fn rate(&self, id: u64, stars: u8, comment: Option<&str>) -> Result<Rating, Error> {
        let mut body = json!({"stars": stars});
        if let Some(comment) = comment {
            body["comment"] = comment.into();
        }
        let reply = self.send_json(Method::PUT, &format!("/maps/{id}/rating"), &body);
        let Rated { rating } = reply.map_err(|error| self.about_map(id, error))?.json()?;
        Ok(rating)
    }

    /// Takes back the user's rating of a map.
    pub fn remove_rating(&self, id: u64) -> Result<(), Error> {
        self.delete(&format!("/maps/{id}/rating"))
    }
}
