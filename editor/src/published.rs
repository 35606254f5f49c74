//! Publishing a set as a collection, and remembering which one it became.

use std::path::{Path, PathBuf};

use anyhow::{Context, bail, ensure};
use sokoban_client::{Client, Import, MAX_IMPORT_BYTES, update_summary};
use sokoban_engine::count;

use crate::words::sentence;

/// Which collection the open set is on the service.
#[derive(Debug, Default)]
pub(crate) struct Published {
    /// It remembers the collection of each file between runs.
    pub(crate) client: Option<Client>,
    /// Set once the open set has been published in this run. It need not have a file.
    pub(crate) id: Option<u64>,
}

impl Published {
    pub(crate) fn collection(&self, file: Option<&Path>) -> Result<Option<u64>, String> {
        match (self.id, self.client.as_ref().zip(file)) {
            (None, Some((client, file))) => client.collection_of(file).map_err(sentence),
            (id, _) => Ok(id),
        }
    }

    /// Makes the collection that of the set's new file. Gives a sentence if that fails.
    pub(crate) fn follow(&self, old: Option<&Path>, new: &Path) -> Option<String> {
        remember(self.client.as_ref()?, new, self.collection(old).ok()??)
    }
}

fn remember(client: &Client, file: &Path, id: u64) -> Option<String> {
    let cause = client.remember_collection(file, id).err()?;
    Some(format!(
        "To update it after a restart, type {id} into the form: {cause}."
    ))
}

/// A set on its way to the service.
#[derive(Debug)]
pub(crate) struct Publication {
    /// Is sent back with the result, since another file may be open by then.
    pub(crate) opening: u64,
    /// The set as a SOK file.
    pub(crate) text: String,
    /// The collection to update.
    pub(crate) collection: Option<u64>,
    pub(crate) file: Option<PathBuf>,
}

impl Publication {
    /// The collection's id and a receipt, or the reason for a failure.
    pub(crate) fn send(&self, client: &Client) -> Result<(u64, String), String> {
        let sent = self.import(client);
        let (id, import) = sent.map_err(|error| format!("Not published. {}", sentence(error)))?;
        let mut lines = vec![match self.collection {
            Some(_) => format!("Updated collection {id}: {}.", update_summary(&import)),
            None => format!("Published as collection {id}. Ctrl-U updates it from now on."),
        }];
        lines.push(format!("Web page: {}", client.collection_page(id)));
        lines.push(format!("Play it: {}", client.collection_command(id)));
        if let Some(first) = import.skipped.first() {
            let levels = count(import.skipped.len(), "level", "levels");
            let (number, reason) = (first.level, sentence(&first.reason));
            lines.push(format!(
                "Not stored anew: {levels}. Level {number}: {reason}"
            ));
        }
        let changed = import.imported.iter().find(|level| level.note.is_some());
        lines.extend(changed.and_then(|level| {
            let note = sentence(level.note.as_ref()?);
            Some(format!("Level {}: {note}", level.level))
        }));
        let file = self.file.as_ref();
        lines.extend(file.and_then(|file| remember(client, file, id)));
        Ok((id, lines.join("\n")))
    }

    fn import(&self, client: &Client) -> anyhow::Result<(u64, Import)> {
        ensure!(
            client.is_logged_in(),
            "a collection needs a login: run `sokoban login` or `sokoban register` in another \
             terminal, and press Ctrl-U again"
        );
        let (file, most) = (self.text.as_bytes(), MAX_IMPORT_BYTES >> 20);
        ensure!(
            file.len() <= MAX_IMPORT_BYTES,
            "the service takes a set of up to {most} MiB"
        );
        let import = match self.collection {
            None => client.import_exactly(file, None, None)?,
            Some(id) => match client.update_collection(id, file, None, None) {
                Err(error)
                    if error
                        .problem()
                        .is_some_and(|it| matches!(it.status, 403 | 404)) =>
                {
                    bail!("{error}. To make a new collection, leave the form's last line empty")
                }
                updated => updated?,
            },
        };
        let id = import.collection_id.context("no level could be stored")?;
        Ok((id, import))
    }
}
