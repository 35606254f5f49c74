//! Who is given a map's solutions and hints. Every route that gives one asks here first, and notes
//! that it did, so that the user's later wins count as assisted.

use axum::http::StatusCode;
use sokoban_wire::Map;

use crate::app::App;
use crate::problem::Problem;
use crate::store::Bearer;
use crate::time;

/// Whoever asks for a solution or a hint.
pub(crate) struct Asker(pub(crate) Option<Bearer>);

impl Asker {
    /// When the map's solution will be shown to them, if it is hidden from them now.
    pub(crate) fn hidden_until<'a>(&self, map: &'a Map) -> Option<&'a str> {
        let is_owner = match &self.0 {
            Some(Bearer::User(user)) => user.owns(map),
            Some(Bearer::Map(id)) => *id == map.id,
            _ => false,
        };
        let until = map.solution_hidden_until.as_deref();
        until.filter(|&until| !is_owner && *until > *time::now())
    }

    pub(crate) fn must_see_solution(&self, map: &Map) -> Result<(), Problem> {
        let Some(until) = self.hidden_until(map) else {
            return Ok(());
        };
        let detail = format!(
            "the owner of map {} has hidden its solution and hints until {until}",
            map.id
        );
        Err(Problem::new(
            StatusCode::FORBIDDEN,
            "solution_hidden",
            detail,
        ))
    }

    /// Call it before the reply, so that no win can be submitted in between.
    pub(crate) async fn take_help(&self, app: &App, map_ids: &[u64]) -> Result<(), Problem> {
        if let Some(Bearer::User(user)) = &self.0 {
            app.store.note_help(user.id, map_ids).await?;
        }
        Ok(())
    }
}
