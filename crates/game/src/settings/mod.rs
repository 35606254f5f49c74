//! The tables `[game]` and `[keys]` of the config file.

mod keymap;

use serde::{Deserialize, Serialize};

pub(crate) use keymap::{Command, Keymap};

use crate::look::ThemeName;

#[derive(Clone, Debug, Deserialize, Serialize)]
#[serde(default)]
pub(crate) struct Settings {
    pub(crate) theme: ThemeName,
    /// Draw tiles two or three times as large where the map still fits.
    pub(crate) large_tiles: bool,
    pub(crate) animations: bool,
    pub(crate) sound: bool,
    /// Say when a position can no longer be won.
    pub(crate) warnings: bool,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            theme: ThemeName::Warehouse,
            large_tiles: true,
            animations: true,
            sound: false,
            warnings: true,
        }
    }
}
