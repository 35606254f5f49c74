//! Solutions, leaderboards and stars.

use serde_json::json;
use sokoban_engine::Lurd;
use sokoban_wire::{NewRecord, NewVote, Solution, Voted};
use ureq::http::Method;

use crate::browse::with_query;
use crate::{By, Client, Error, Page, Rating, Record, Submitted};

impl Client {
    /// Enters a win on a map's leaderboards. It needs a login.
    pub fn submit_solution(&self, id: u64, solution: &Lurd) -> Result<Submitted, Error> {
        self.submit_win(id, solution, false)
    }

    /// As [`Client::submit_solution`], and says whether the player had a hint or saw a solution.
    /// An older service keeps no such mark, and its reply then has none.
    pub fn submit_win(&self, id: u64, solution: &Lurd, assisted: bool) -> Result<Submitted, Error> {
        let body = NewRecord::new(solution.to_string(), assisted);
        let reply = self.send_json(Method::POST, &format!("/maps/{id}/solutions"), &body);
        reply
            .map_err(|error| self.name_unknown_map(id, error))?
            .json()
    }

    /// The best solution by pushes that the service knows, if it has the map and knows one.
    pub fn best_solution(&self, id: u64) -> Result<Option<Lurd>, Error> {
        self.best_solution_by(id, By::Pushes)
    }

    /// As [`Client::best_solution`], by either measure. An older service knows only one solution.
    pub fn best_solution_by(&self, id: u64, by: By) -> Result<Option<Lurd>, Error> {
        let route = format!("/maps/{id}/solution?by={}", by.as_str());
        let Solution { solution, .. } = match self.get(&route) {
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
        let route = with_query("/leaderboard", &json!({"by": by, "cursor": cursor}));
        let Some(id) = map else {
            return self.get(&route)?.json();
        };
        let reply = self.get(&format!("/maps/{id}{route}"));
        reply
            .map_err(|error| self.name_unknown_map(id, error))?
            .json()
    }

    /// Sets the user's rating of a map, from 1 to 5 stars, and gives the map's new average.
    pub fn rate(&self, id: u64, stars: u8, comment: Option<&str>) -> Result<Rating, Error> {
        let body = NewVote {
            stars: stars.into(),
            comment: comment.map(str::to_owned),
        };
        let reply = self.send_json(Method::PUT, &format!("/maps/{id}/rating"), &body);
        let Voted { rating, .. } = reply
            .map_err(|error| self.name_unknown_map(id, error))?
            .json()?;
        Ok(rating)
    }

    /// Takes back the user's rating of a map.
    pub fn remove_rating(&self, id: u64) -> Result<(), Error> {
        self.delete(&format!("/maps/{id}/rating"))
    }
}
