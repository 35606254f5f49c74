//! Running a contest: hiding solutions, and reading tables.

use serde::Serialize;
use serde_json::{Value, json};
use ureq::http::Method;

use crate::browse::with_query;
use crate::reply::Reply;
use crate::{By, Client, Error, Page, Record};

/// Which leaderboard to read. The default is the overall one, by pushes, with every record.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Table {
    /// Only this map's records.
    #[serde(skip)]
    pub map: Option<u64>,
    /// Only the records on this collection's maps. It goes before `map`.
    #[serde(skip)]
    pub collection: Option<u64>,
    /// What counts first.
    pub by: By,
    /// `Some(false)` leaves out the assisted records.
    pub assisted: Option<bool>,
    /// An RFC 3339 time at which a collection's table is wanted.
    pub until: Option<String>,
    /// The most lines on a page, up to 100.
    pub limit: Option<usize>,
    /// The `next_cursor` of the page before.
    pub cursor: Option<String>,
}

impl Client {
    /// A page of a leaderboard.
    pub fn table(&self, table: &Table) -> Result<Page<Record>, Error> {
        let reply = self.get_table(table, "")?;
        // An older service ignores the filter, and its lines have no such field.
        if table.assisted == Some(false) {
            let lines = reply.verbatim::<Page<Value>>()?.items;
            if lines.iter().any(|line| line.get("assisted").is_none()) {
                return Err(self.lacks("tell assisted records from others"));
            }
        }
        reply.json()
    }

    /// The whole of a collection's leaderboard as CSV.
    pub fn table_as_csv(&self, table: &Table) -> Result<String, Error> {
        self.get_table(table, "&format=csv")?.file()
    }

    fn get_table(&self, table: &Table, more: &str) -> Result<Reply<'_>, Error> {
        let route = with_query("/leaderboard", table) + more;
        match (table.collection, table.map) {
            (Some(id), _) => match self.get(&format!("/collections/{id}{route}")) {
                Err(error) if error.is_not_found() => {
                    self.get(&format!("/collections/{id}"))?;
                    Err(self.lacks("rank a collection"))
                }
                reply => reply,
            },
            (None, Some(id)) => (self.get(&format!("/maps/{id}{route}")))
                .map_err(|error| self.name_unknown_map(id, error)),
            (None, None) => self.get(&route),
        }
    }

    /// Hides the solution and the hints of one's map until an RFC 3339 time, or shows them again.
    pub fn hide_solution(&self, id: u64, until: Option<&str>) -> Result<(), Error> {
        let change = json!({"solution_hidden_until": until});
        let map: Value = self.as_owner(id, |owner| {
            owner
                .send_json(Method::PATCH, &format!("/maps/{id}"), &change)?
                .json()
        })?;
        self.must_know_hiding(&map)
    }

    /// As [`Client::hide_solution`], for each of one's own maps in one's collection.
    pub fn hide_solutions(&self, collection: u64, until: Option<&str>) -> Result<(), Error> {
        let route = format!("/collections/{collection}");
        self.send_json(
            Method::PATCH,
            &route,
            &json!({"solution_hidden_until": until}),
        )?;
        let first: Page<Value> = self.get(&format!("{route}/maps?limit=1"))?.json()?;
        first
            .items
            .iter()
            .try_for_each(|map| self.must_know_hiding(map))
    }

    /// An older service accepts the change, and makes none.
    fn must_know_hiding(&self, map: &Value) -> Result<(), Error> {
        let field = map.get("solution_hidden_until");
        field.map(drop).ok_or_else(|| self.lacks("hide a solution"))
    }

    pub(crate) fn lacks(&self, to: &'static str) -> Error {
        let server = self.server().to_owned();
        Error::TooOld { server, to }
    }
}
