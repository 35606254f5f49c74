//! The tables `[game]` and `[keys]` of the config file.

mod keymap;

use serde::de::IntoDeserializer;
use serde::{Deserialize, Deserializer, Serialize};

pub(crate) use keymap::{Command, Keymap};

use crate::look::ThemeName;

/// A new field also goes in `sokoban_config`'s list of known keys.
#[derive(Clone, Debug, Deserialize, Serialize)]
#[serde(default)]
pub(crate) struct Settings {
    #[serde(deserialize_with = "theme_in_any_case")]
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

fn theme_in_any_case<'de, D: Deserializer<'de>>(name: D) -> Result<ThemeName, D::Error> {
    let name = String::deserialize(name)?.to_lowercase();
    ThemeName::deserialize(name.into_deserializer())
}

#[cfg(test)]
mod tests {
    use sokoban_config::Config;

    use super::*;

    #[test]
    fn a_theme_is_read_in_any_case_and_every_saved_key_is_known() {
        let folder = tempfile::TempDir::new().unwrap();
        let path = folder.path().join("config.toml");
        std::fs::write(&path, "[game]\ntheme = 'DAYLIGHT'\n").unwrap();
        let mut config = Config::load_from(&path).unwrap();
        let settings: Settings = config.table("game").unwrap();
        assert_eq!(settings.theme, ThemeName::Daylight);
        config.save_table("game", &settings).unwrap();
        assert_eq!(config.warnings(), [""; 0]);
    }
}
