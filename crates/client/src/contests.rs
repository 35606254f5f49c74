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
                return Err(self.too_old_to("tell assisted records from others"));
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
                    Err(self.too_old_to("rank a collection"))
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
        self.as_owner(id, |owner| {
            owner.patch_hiding(&format!("/maps/{id}"), until)
        })
    }

    /// As [`Client::hide_solution`], for each of one's own maps in one's collection. Other
    /// people's maps in it stay as they are.
    pub fn hide_solutions(&self, collection: u64, until: Option<&str>) -> Result<(), Error> {
        self.patch_hiding(&format!("/collections/{collection}"), until)
    }

    fn patch_hiding(&self, route: &str, until: Option<&str>) -> Result<(), Error> {
        let change = json!({"solution_hidden_until": until});
        match self.send_json(Method::PATCH, route, &change) {
            Err(error) if error.has_code("bad_request") => Err(self.too_old_to("hide a solution")),
            reply => reply.map(drop),
        }
    }
}
