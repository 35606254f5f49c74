//! Telling the service that a map is being played.

use sokoban_wire::PlayReport;
use ureq::http::Method;

use crate::account::Identity;
use crate::{Client, Error, PlayEvent};

impl Client {
    /// Adds to a map's counts of plays. The request carries no login.
    pub fn report_play(&self, id: u64, event: PlayEvent) -> Result<(), Error> {
        let (nobody, route) = (
            self.acting_as(Identity::Nobody),
            format!("/maps/{id}/plays"),
        );
        let reply = nobody.send_json(Method::POST, &route, &PlayReport { event });
        reply.map(drop)
    }
}
