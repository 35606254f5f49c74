//! Where a user's files live.

use std::path::PathBuf;

use etcetera::BaseStrategy;

/// The `my_sokoban` folder inside one of the XDG base folders.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Folder {
    /// Settings.
    Config,
    /// Progress and logins.
    Data,
    /// What can be fetched or computed again.
    Cache,
}

impl Folder {
    /// Its path, which may not exist yet, or `None` for a user with no home.
    pub fn path(self) -> Option<PathBuf> {
        let base = etcetera::choose_base_strategy().ok()?;
        let base = match self {
            Self::Config => base.config_dir(),
            Self::Data => base.data_dir(),
            Self::Cache => base.cache_dir(),
        };
        Some(base.join("my_sokoban"))
    }
}
