//! Choosing the service, and the login and folders that go with it.

use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{env, fmt};

use sokoban_files::Folder;

use crate::account::Identity;
use crate::address::Address;
use crate::keys::Keys;
use crate::request::Transport;
use crate::storage::JsonFolder;
use crate::{Config, Error, Visibility};

/// Where the service is when nothing says otherwise.
pub(crate) const DEFAULT_SERVER: &str = "http://127.0.0.1:8080";

const DEFAULT_TIMEOUT: Duration = Duration::from_secs(10);
const MAX_TIMEOUT: Duration = Duration::from_secs(24 * 60 * 60);

/// A client of one service. Making one sends nothing, and clones share their connections.
#[derive(Clone)]
pub struct Client {
    pub(crate) transport: Transport,
    pub(crate) address: Address,
    /// Whether `--server` named it. Commands that are shown to the user then repeat the flag.
    pub(crate) is_from_flag: bool,
    pub(crate) timeout: Duration,
    pub(crate) identity: Identity,
    pub(crate) keys: Keys,
    /// For uploads that name none.
    pub(crate) new_visibility: Option<Visibility>,
    pub(crate) data: JsonFolder,
    pub(crate) cache: JsonFolder,
}

impl Client {
    /// The service named by the `--server` flag, else by `SOKOBAN_SERVER`, else by the config
    /// file, else `http://127.0.0.1:8080`. Requests carry `SOKOBAN_TOKEN` if it is set, and else the
    /// login that is stored for that service. `SOKOBAN_KEY` is a [share key](Client::with_key).
    pub fn find(flag: Option<&str>) -> Result<Self, Error> {
        let address = if let Some(flag) = flag {
            Address::parse(flag, "--server")?
        } else if let Some(value) = variable("SOKOBAN_SERVER") {
            Address::parse(&value, "SOKOBAN_SERVER")?
        } else {
            let config = Config::load()?;
            Address::parse(config.server().unwrap_or(DEFAULT_SERVER), &config.name())?
        };
        let mut client = Self::at(address).with_folders(Folder::Data.path(), Folder::Cache.path());
        client.is_from_flag = flag.is_some();
        let client = client.with_key(variable("SOKOBAN_KEY").as_deref());
        Ok(match variable("SOKOBAN_TOKEN") {
            Some(token) => client.acting_as(Identity::Token(token)),
            None => client,
        })
    }

    /// The service at `url`, with no token, keeping nothing on disk.
    pub fn new(url: &str) -> Result<Self, Error> {
        Address::parse(url, "the program").map(Self::at)
    }

    fn at(address: Address) -> Self {
        Self {
            transport: Transport::to(&address),
            address,
            is_from_flag: false,
            timeout: DEFAULT_TIMEOUT,
            identity: Identity::Nobody,
            keys: Keys::default(),
            new_visibility: None,
            data: JsonFolder::default(),
            cache: JsonFolder::default(),
        }
    }

    /// Gives each request this long in all, instead of 10 seconds.
    #[must_use]
    pub fn with_timeout(self, timeout: Duration) -> Self {
        let timeout = timeout.min(MAX_TIMEOUT);
        Self { timeout, ..self }
    }

    /// Keeps logins, edit tokens and played maps in `folder`, and takes up a login stored there.
    #[must_use]
    pub fn with_storage(self, folder: &Path) -> Self {
        self.with_folders(Some(folder.to_owned()), Some(folder.to_owned()))
    }

    fn with_folders(self, data: Option<PathBuf>, cache: Option<PathBuf>) -> Self {
        let data = JsonFolder::new(data, self.server());
        Self {
            identity: Identity::stored(&data),
            data,
            cache: JsonFolder::new(cache, self.server()),
            ..self
        }
    }

    pub(crate) fn acting_as(&self, identity: Identity) -> Self {
        Self {
            identity,
            ..self.clone()
        }
    }

    /// Takes up the login that is stored now, which another program may have changed.
    #[must_use]
    pub fn with_latest_login(&self) -> Self {
        match self.identity {
            Identity::Token(_) => self.clone(),
            _ => self.acting_as(Identity::stored(&self.data)),
        }
    }

    pub(crate) fn too_old_to(&self, to: &'static str) -> Error {
        let server = self.server().to_owned();
        Error::TooOld { server, to }
    }

    /// The service, if a flag or a link chose it: what gives [`Client::find`] the same one again.
    pub fn server_flag(&self) -> Option<&str> {
        self.is_from_flag.then(|| self.server())
    }

    /// The service's base URL, with no final slash.
    pub fn server(&self) -> &str {
        &self.address.name
    }
}

/// Leaves the token out.
impl fmt::Debug for Client {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut client = f.debug_struct("Client");
        client
            .field("server", &self.server())
            .finish_non_exhaustive()
    }
}

/// An empty variable counts as unset.
pub(crate) fn variable(name: &str) -> Option<String> {
    let value = env::var_os(name).filter(|value| !value.is_empty())?;
    Some(value.to_string_lossy().into_owned())
}
