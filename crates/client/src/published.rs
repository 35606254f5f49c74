//! Which collection each of the user's files was published as, so that it can be updated.

use std::fs;
use std::path::Path;

use crate::storage::digest;
use crate::{Client, Error};

impl Client {
    /// The collection that [`Client::remember_collection`] last noted for a file.
    pub fn collection_of(&self, file: &Path) -> Result<Option<u64>, Error> {
        self.data.load(&item(file))
    }

    /// Notes on this machine that a file was published as collection `id` of this service.
    pub fn remember_collection(&self, file: &Path, id: u64) -> Result<(), Error> {
        self.data.save(&item(file), id)
    }
}

/// The same for every way of naming a file, whether or not it has been saved yet.
fn item(file: &Path) -> String {
    let file = std::path::absolute(file).unwrap_or_else(|_| file.to_owned());
    let in_folder = || {
        Some(
            fs::canonicalize(file.parent()?)
                .ok()?
                .join(file.file_name()?),
        )
    };
    let real = fs::canonicalize(&file).ok().or_else(in_folder);
    let name = real.as_ref().unwrap_or(&file).as_os_str();
    format!("published/{}", digest(name.as_encoded_bytes()))
}
