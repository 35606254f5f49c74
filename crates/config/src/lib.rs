//! The config file: `config.toml` in the XDG config folder.

use std::path::{Path, PathBuf};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use sokoban_engine::{decode_xop, printable};
use sokoban_files::{Folder, ReadError, WriteError, file_name, read_file, write_file};
use sokoban_program::note;
use toml_edit::{DocumentMut, Item};

const VERSION: i64 = 1;
const MAX_BYTES: usize = 1 << 20;

const TOP_KEYS: &[&str] = &["version", "server", "game", "keys"];

/// The table `[keys]` needs no such list: the game refuses a command that it does not know.
const GAME_KEYS: &[&str] = &["theme", "large_tiles", "animations", "sound", "warnings"];

/// Why the config file could not be read or changed.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum ConfigError {
    #[error(transparent)]
    Read(#[from] ReadError),
    #[error(transparent)]
    Write(#[from] WriteError),
    #[error("the config file {name} is not valid. Correct it or remove it:\n{cause}")]
    Invalid { name: String, cause: String },
    #[error(
        "the config file {name} has version {version}, and this release reads version {VERSION}. Install a newer release"
    )]
    Newer { name: String, version: i64 },
    #[error("there is no folder for the config file: set HOME")]
    NoFolder,
}

/// The settings: `version` and `server` at the top, then a table for each program that has any.
#[derive(Clone, Debug, Default)]
pub struct Config {
    path: Option<PathBuf>,
    document: DocumentMut,
    server: Option<String>,
}

#[derive(Deserialize)]
struct Top {
    server: Option<String>,
}

#[derive(Deserialize)]
struct Versioned {
    version: Option<i64>,
}

impl Config {
    /// The user's settings. A missing file holds none.
    pub fn load() -> Result<Self, ConfigError> {
        match Folder::Config.path() {
            Some(folder) => Self::load_from(&folder.join("config.toml")),
            None => Ok(Self::default()),
        }
    }

    /// The settings in another file.
    pub fn load_from(path: &Path) -> Result<Self, ConfigError> {
        let text = match read_file(path, MAX_BYTES) {
            Err(ReadError::Missing { .. }) => String::new(),
            bytes => decode_xop(&bytes?),
        };
        let mut config = Self {
            path: Some(path.to_owned()),
            ..Self::default()
        };
        let parse_error = |error| config.invalid(error);
        let Versioned { version } = toml_edit::de::from_str(&text).map_err(parse_error)?;
        if let Some(version) = version.filter(|&version| version > VERSION) {
            let name = config.name();
            return Err(ConfigError::Newer { name, version });
        }
        let Top { server } = toml_edit::de::from_str(&text).map_err(parse_error)?;
        config.document = text.parse().map_err(|error| config.invalid(error))?;
        config.server = server;
        Ok(config)
    }

    /// The address of the service, if one is set.
    pub fn server(&self) -> Option<&str> {
        self.server.as_deref()
    }

    /// The table `[name]`, or the default if the file has none.
    pub fn table<T: DeserializeOwned + Default>(&self, name: &str) -> Result<T, ConfigError> {
        let Some(item) = self.document.get(name) else {
            return Ok(T::default());
        };
        let table = item
            .clone()
            .into_table()
            .map_err(|_| self.not_a_table(name))?;
        toml_edit::de::from_document(DocumentMut::from(table))
            .map_err(|error| self.invalid(format_args!("[{name}]: {error}")))
    }

    /// Saves the fields of `settings` in the table `[name]`. The rest of the file, as it is on
    /// disk now, stays: comments, other tables, and keys that `settings` does not have.
    pub fn save_table(&mut self, name: &str, settings: &impl Serialize) -> Result<(), ConfigError> {
        let path = self.path.clone().ok_or(ConfigError::NoFolder)?;
        let fields = toml_edit::ser::to_document(settings).map_err(|error| self.invalid(error))?;
        let mut fresh = Self::load_from(&path)?;
        let document = &mut fresh.document;
        document.entry("version").or_insert(VERSION.into());
        let table = document.entry(name).or_insert(toml_edit::table());
        let table = table
            .as_table_like_mut()
            .ok_or_else(|| self.not_a_table(name))?;
        for (key, field) in fields.iter() {
            let (slot, mut field) = (table.entry(key).or_insert(Item::None), field.clone());
            if let (Some(old), Some(new)) = (slot.as_value(), field.as_value_mut()) {
                *new.decor_mut() = old.decor().clone();
            }
            *slot = field;
        }
        write_file(&path, document.to_string())?;
        *self = fresh;
        Ok(())
    }

    /// A warning for each key that no program reads. Such a key is no error, since it may be a
    /// later release's.
    pub fn warnings(&self) -> Vec<String> {
        let top = ("", self.document.as_item(), TOP_KEYS);
        let game = self
            .document
            .get("game")
            .map(|game| ("game.", game, GAME_KEYS));
        let mut warnings = Vec::new();
        for (prefix, item, known) in [top].into_iter().chain(game) {
            let entries = item
                .as_table_like()
                .into_iter()
                .flat_map(|table| table.iter());
            for (key, _) in entries.filter(|(key, _)| !known.contains(key)) {
                let (key, name, known) = (printable(key), self.name(), known.join(", "));
                warnings.push(format!(
                    "the unknown key `{prefix}{key}` is ignored in {name}. The keys there are: {known}"
                ));
            }
        }
        warnings
    }

    /// The file's name, for messages.
    pub fn name(&self) -> String {
        self.path.as_deref().map(file_name).unwrap_or_default()
    }

    fn not_a_table(&self, name: &str) -> ConfigError {
        self.invalid(format_args!("`{name}` must be a table"))
    }

    fn invalid(&self, cause: impl ToString) -> ConfigError {
        ConfigError::Invalid {
            name: self.name(),
            cause: cause.to_string(),
        }
    }
}

/// Prints the [warnings](Config::warnings) of the user's file on standard error, and returns them.
/// A file that cannot be read has none: the program that needs it reports that.
pub fn warn_of_unknown_keys() -> Vec<String> {
    let warnings = Config::load().unwrap_or_default().warnings();
    for warning in &warnings {
        note(format_args!("warning: {warning}"));
    }
    warnings
}
