//! The service that the user chose.

use sokoban_client::{Client, Error};

#[derive(clap::Args)]
pub(crate) struct Service {
    /// The map service [default: SOKOBAN_SERVER, the config file, or http://127.0.0.1:8080]
    #[arg(long, global = true, value_name = "URL", display_order = 100)]
    server: Option<String>,
    /// The share key, or link, that opens a private map or collection [default: SOKOBAN_KEY]
    #[arg(long, global = true, value_name = "KEY", display_order = 101)]
    key: Option<String>,
}

impl Service {
    pub(crate) fn client(&self) -> Result<Client, Error> {
        sokoban_config::warn_of_unknown_keys();
        Ok(Client::find(self.server.as_deref())?.with_key(self.key.as_deref()))
    }
}
