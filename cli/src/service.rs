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
        Client::find(self.server.as_deref())
    }

    /// The shell command that plays a stored map.
    pub(crate) fn play_command(&self, client: &Client, id: u64) -> String {
        // The game finds the variable and the config file by itself.
        let flag = match self.server {
            Some(_) => format!(" --server {}", shell_word(client.server())),
            None => String::new(),
        };
        format!("my_sokoban --remote {id}{flag}")
    }
}

fn shell_word(text: &str) -> String {
    if text
        .chars()
        .all(|c| c.is_ascii_alphanumeric() || ":/.-_".contains(c))
    {
        text.to_owned()
    } else {
        format!("'{}'", text.replace('\'', r"'\''"))
    }
}
