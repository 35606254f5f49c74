//! Sending a map to the service, and telling the author how it went.

use serde::{Deserialize, Serialize};
use sokoban_client::{Client, NewMap};
use sokoban_formats::Entry;

use crate::words::sentence;

/// What the author says about a map or a set. A file calls the description its notes.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Details {
    pub(crate) title: String,
    pub(crate) description: String,
    /// Parted by commas.
    pub(crate) tags: String,
    /// Who made the level, if the file or the author says so.
    #[serde(default)]
    pub(crate) designer: String,
}

impl Details {
    /// What a file says of a level. The designer is left empty if it is the one of the `set`.
    pub(crate) fn of(entry: &Entry, set: &Self) -> Self {
        let designer = entry.author().filter(|&own| own != set.designer);
        Self {
            title: entry.title().unwrap_or_default().to_owned(),
            description: entry.notes().to_owned(),
            tags: String::new(),
            designer: designer.unwrap_or_default().to_owned(),
        }
    }
}

/// Uploads a map, as a new version of the one that it `revises`, if any.
/// Both the receipt and the reason for a failure are text for the author.
pub(crate) fn send(client: &Client, map: &NewMap, revises: Option<u64>) -> Result<String, String> {
    let stored = match revises {
        Some(id) => client.revise(id, map),
        None => client.upload(map),
    };
    let stored = stored.map_err(|error| {
        match error.problem().and_then(|it| Some((&*it.code, it.existing_id?))) {
            Some(("already_revised", id)) => {
                format!("Not uploaded: that map has been revised as map {id}. Revise that one.")
            }
            Some((_, id)) => {
                let fate = client.pass_on_solution(map, id).map(|fate| fate + "\n");
                format!(
                    "Not uploaded: the service already has this puzzle, as map {id} [duplicate_map].\n\
                     {}Play it: {}",
                    fate.unwrap_or_default(),
                    client.play_command(id)
                )
            }
            None => format!("Not uploaded. {}", sentence(anyhow::Error::from(error))),
        }
    })?;
    let proof = match map.solution {
        Some(_) => ", with your solution",
        None => "",
    };
    let old = revises.map(|id| format!(", revising map {id}"));
    let mut receipt = format!(
        "Uploaded as map {}{}{proof}: {}\nPlay it: {}",
        stored.id,
        old.unwrap_or_default(),
        client.map_page(stored.id),
        client.play_command(stored.id)
    );
    if let Some(token) = stored.edit_token {
        receipt += &format!("\nEdit token: {token}");
    }
    Ok(receipt)
}
