//! The service that the user chose.

use sokoban_client::{Client, Error};

#[derive(clap::Args)]
pub(crate) struct Service {
    /// The map service [default: SOKOBAN_SERVER, the config file, or http://127.0.0.1:8080]
    #[arg(long, global = true, value_name = "URL", display_order = 100)]
    server: Option<String>,
}

impl Service {
    pub(crate) fn client(&self) -> Result<Client, Error> {
        sokoban_config::warn_of_unknown_keys();
        Client::find(self.server.as_deref())
    }
}
