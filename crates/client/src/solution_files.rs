//! A user's solutions as a file, in both directions.

use sokoban_wire::GameReports;
use ureq::http::Method;

use crate::imports::FILE_TIME;
use crate::{Client, Error, GameReport};

impl Client {
    /// Submits every game saved in a file of levels, each to the stored map of its puzzle, and
    /// reports on each. The file has the limits of an import. It needs a login.
    pub fn submit_saved_games(&self, file: &[u8]) -> Result<Vec<GameReport>, Error> {
        self.submit_file("/solutions", file)
    }

    /// As [`Client::submit_saved_games`], with every game marked as assisted.
    pub fn submit_assisted_games(&self, file: &[u8]) -> Result<Vec<GameReport>, Error> {
        self.submit_file("/solutions?assisted=true", file)
    }

    fn submit_file(&self, route: &str, file: &[u8]) -> Result<Vec<GameReport>, Error> {
        let body = Some(("application/octet-stream", file));
        let reply = self.send(Method::POST, route, body, self.timeout + FILE_TIME);
        let reply = reply.map_err(|error| self.too_old(error, "take a file of solutions"))?;
        let GameReports { games, .. } = reply.json()?;
        Ok(games)
    }

    /// The user's records by both measures, with their maps, as the text of a SOK file. It is empty
    /// if they have solved no map. It needs a login.
    pub fn own_solutions(&self) -> Result<String, Error> {
        let timeout = self.timeout + FILE_TIME;
        let reply = self.send(Method::GET, "/me/solutions/export", None, timeout);
        reply
            .map_err(|error| self.too_old(error, "export your solutions"))?
            .file()
    }

    /// For a route that names nothing, so that a 404 means that the service lacks the route.
    pub(crate) fn too_old(&self, error: Error, to: &'static str) -> Error {
        if !error.is_not_found() {
            return error;
        }
        self.too_old_to(to)
    }
}
