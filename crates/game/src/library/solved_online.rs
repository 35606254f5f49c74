//! The maps on which the account has a record.

use std::collections::HashSet;

use sokoban_client::Client;

/// As one service last gave them. Without a login there are none.
#[derive(Debug, Default)]
pub(crate) struct SolvedOnline {
    server: String,
    ids: HashSet<u64>,
}

impl SolvedOnline {
    pub(crate) fn fetch(client: &Client) -> anyhow::Result<Self> {
        Ok(Self {
            server: client.server().to_owned(),
            ids: client.solved_map_ids()?.into_iter().collect(),
        })
    }

    pub(crate) fn has(&self, server: &str, id: u64) -> bool {
        self.server == server && self.ids.contains(&id)
    }
}
