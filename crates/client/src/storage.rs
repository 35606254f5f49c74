//! What the client keeps on disk. Each service has its own folders, and each item its own file,
//! so that programs running side by side never undo each other's writes.

use std::collections::BTreeSet;
use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use sha2::{Digest, Sha256};
use sokoban_files::{ReadError, file_name, read_file, write_private_file};

use crate::Error;
use crate::reply::make_printable;

const VERSION: u64 = 1;
const MAX_BYTES: usize = 4 << 20;
const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'.').remove(b'-');

/// One service's folder of versioned JSON files, which only their owner can read.
#[derive(Clone, Default)]
pub(crate) struct JsonFolder {
    folder: Option<PathBuf>,
    server: String,
}

impl JsonFolder {
    pub(crate) fn new(base: Option<PathBuf>, server: &str) -> Self {
        let name = utf8_percent_encode(server, ESCAPED).to_string();
        Self {
            folder: base.map(|base| base.join("services").join(name)),
            server: server.to_owned(),
        }
    }

    pub(crate) fn path(&self, item: &str) -> Option<PathBuf> {
        Some(self.folder.as_ref()?.join(format!("{item}.json")))
    }

    pub(crate) fn load<T: DeserializeOwned>(&self, item: &str) -> Result<Option<T>, Error> {
        let Some(path) = self.path(item) else {
            return Ok(None);
        };
        let bytes = match read_file(&path, MAX_BYTES) {
            Err(ReadError::Missing { .. }) => return Ok(None),
            bytes => bytes.map_err(|error| Error::Storage(error.to_string()))?,
        };
        let mut file: Value = serde_json::from_slice(&bytes).map_err(|_| damaged(&path))?;
        if file["version"].as_u64().ok_or_else(|| damaged(&path))? > VERSION {
            let name = file_name(&path);
            return Err(Error::Storage(format!("{name} needs a newer release")));
        }
        // Where file names ignore case, two addresses can share a folder: this file is the other's.
        if file["server"] != *self.server {
            return Ok(None);
        }
        let mut value = file["value"].take();
        make_printable(&mut value, false);
        serde_json::from_value(value).map_err(|_| damaged(&path))
    }

    pub(crate) fn save(&self, item: &str, value: impl serde::Serialize) -> Result<(), Error> {
        let no_home = || Error::Storage("there is no folder to keep it in: set HOME".to_owned());
        let path = self.path(item).ok_or_else(no_home)?;
        let file = json!({"version": VERSION, "server": self.server, "value": value});
        write_private_file(&path, format!("{file:#}\n")).map_err(|error| {
            let cause = std::error::Error::source(&error).map(ToString::to_string);
            Error::Storage(format!("{error}: {}", cause.unwrap_or_default()))
        })
    }

    pub(crate) fn remove(&self, item: &str) -> Result<(), Error> {
        let Some(path) = self.path(item) else {
            return Ok(());
        };
        match fs::remove_file(&path) {
            Err(error) if error.kind() != ErrorKind::NotFound => {
                let name = file_name(&path);
                Err(Error::Storage(format!("cannot remove {name}: {error}")))
            }
            _ => Ok(()),
        }
    }

    /// The numbers that name the items in a subfolder, in order.
    pub(crate) fn ids(&self, subfolder: &str) -> BTreeSet<u64> {
        let folder = self.folder.as_ref().map(|folder| folder.join(subfolder));
        let files = folder.and_then(|folder| fs::read_dir(folder).ok());
        let names = files
            .into_iter()
            .flatten()
            .flatten()
            .map(|file| file.file_name());
        let ids = names.filter_map(|name| name.to_str()?.strip_suffix(".json")?.parse().ok());
        ids.collect()
    }
}

/// A name for an item that is identified by something long, or unfit for a file's name.
pub(crate) fn digest(identity: impl AsRef<[u8]>) -> String {
    hex::encode(&Sha256::digest(identity)[..16])
}

fn damaged(path: &Path) -> Error {
    Error::Storage(format!("{} is damaged: remove it", file_name(path)))
}
