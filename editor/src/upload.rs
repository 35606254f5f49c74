//! Sending a map to the service, and telling the author how it went.

use serde::{Deserialize, Serialize};
use sokoban_client::{Client, DEFAULT_SERVER, NewMap};

use crate::words::sentence;

/// What the author says about a map.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Details {
    pub(crate) title: String,
    pub(crate) description: String,
    /// Parted by commas.
    pub(crate) tags: String,
}

/// Uploads a map. Both the receipt and the reason for a failure are text for the author.
pub(crate) fn send(client: &Client, map: &NewMap) -> Result<String, String> {
    let stored = client.upload(map).map_err(|error| {
        match error.problem().and_then(|problem| problem.existing_id) {
            Some(id) => format!(
                "Not uploaded: the service already has this puzzle, as map {id} [duplicate_map].\n\
                 Play it: {}",
                play_command(client, id)
            ),
            None => format!("Not uploaded. {}", sentence(anyhow::Error::from(error))),
        }
    })?;
    let proof = match map.solution {
        Some(_) => ", with your solution",
        None => "",
    };
    let mut receipt = format!(
        "Uploaded as map {}{proof}: {}\nPlay it: {}",
        stored.id,
        client.map_page(stored.id),
        play_command(client, stored.id)
    );
    if let Some(token) = stored.edit_token {
        receipt += &format!("\nEdit token: {token}");
    }
    Ok(receipt)
}

/// A command that also works for whoever it is sent to.
fn play_command(client: &Client, id: u64) -> String {
    let is_plain = |c: char| c.is_ascii_alphanumeric() || ":/.-_".contains(c);
    let flag = match client.server() {
        DEFAULT_SERVER => String::new(),
        url if url.chars().all(is_plain) => format!(" --server {url}"),
        url => format!(" --server '{}'", url.replace('\'', r"'\''")),
    };
    format!("my_sokoban --remote {id}{flag}")
}
