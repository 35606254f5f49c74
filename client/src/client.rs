//! Finding the service and sending it requests.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};
use std::{env, fmt, io};

use serde::Serialize;
use sokoban_engine::printable;
use sokoban_program::Folder;
use ureq::http::{HeaderValue, Method, Request, header};
use ureq::tls::TlsConfig;
use ureq::{Agent, Proxy};

use crate::account::Identity;
use crate::address::Address;
use crate::reply::Reply;
use crate::storage::Shelf;
use crate::{Config, Error};

/// Where the service is when nothing says otherwise.
pub const DEFAULT_SERVER: &str = "http://127.0.0.1:8080";

const DEFAULT_TIMEOUT: Duration = Duration::from_secs(10);
const MAX_TIMEOUT: Duration = Duration::from_secs(24 * 60 * 60);

/// The way to one service. Making one sends nothing, and clones share their connections.
#[derive(Clone)]
pub struct Client {
    agent: Agent,
    server: String,
    /// Whether `--server` named it, perhaps against the variable or the config file.
    pub(crate) is_from_flag: bool,
    pub(crate) timeout: Duration,
    pub(crate) identity: Identity,
    pub(crate) data: Shelf,
    pub(crate) cache: Shelf,
}

impl Client {
    /// The service named by the `--server` flag, else by `SOKOBAN_SERVER`, else by the config
    /// file, else [`DEFAULT_SERVER`]. Requests carry `SOKOBAN_TOKEN` if it is set, and else the
    /// login that is stored for that service.
    pub fn find(flag: Option<&str>) -> Result<Self, Error> {
        let address = if let Some(flag) = flag {
            Address::parse(flag, "--server")?
        } else if let Some(value) = variable("SOKOBAN_SERVER") {
            Address::parse(&value, "SOKOBAN_SERVER")?
        } else {
            let config = Config::load()?;
            Address::parse(config.server().unwrap_or(DEFAULT_SERVER), &config.name())?
        };
        let mut client = Self::at(address).keeping(Folder::Data.path(), Folder::Cache.path());
        client.is_from_flag = flag.is_some();
        Ok(match variable("SOKOBAN_TOKEN") {
            Some(token) => client.with_token(&token),
            None => client,
        })
    }

    /// The service at `url`, with no token, keeping nothing on disk.
    pub fn new(url: &str) -> Result<Self, Error> {
        Address::parse(url, "the program").map(Self::at)
    }

    fn at(address: Address) -> Self {
        let tls = TlsConfig::builder().unversioned_rustls_crypto_provider(crypto_provider());
        let config = Agent::config_builder()
            .http_status_as_error(false)
            // A redirect would turn an upload into a GET, or lead to another server.
            .max_redirects(0)
            .proxy(Proxy::try_from_env().filter(|_| !address.is_loopback))
            .tls_config(tls.build())
            .user_agent(concat!("my_sokoban/", env!("CARGO_PKG_VERSION")));
        Self {
            agent: config.build().new_agent(),
            server: address.url,
            is_from_flag: false,
            timeout: DEFAULT_TIMEOUT,
            identity: Identity::Nobody,
            data: Shelf::default(),
            cache: Shelf::default(),
        }
    }

    /// Gives each request this long in all, instead of 10 seconds.
    #[must_use]
    pub fn with_timeout(self, timeout: Duration) -> Self {
        let timeout = timeout.min(MAX_TIMEOUT);
        Self { timeout, ..self }
    }

    /// Sends this login token or edit token with each request.
    #[must_use]
    pub fn with_token(self, token: &str) -> Self {
        self.acting_as(Identity::Token(token.to_owned()))
    }

    /// Keeps logins, edit tokens and played maps in `folder`, and takes up a login stored there.
    #[must_use]
    pub fn with_storage(self, folder: &Path) -> Self {
        self.keeping(Some(folder.to_owned()), Some(folder.to_owned()))
    }

    fn keeping(self, data: Option<PathBuf>, cache: Option<PathBuf>) -> Self {
        let data = Shelf::new(data, &self.server);
        Self {
            identity: Identity::stored(&data),
            data,
            cache: Shelf::new(cache, &self.server),
            ..self
        }
    }

    pub(crate) fn acting_as(&self, identity: Identity) -> Self {
        Self {
            identity,
            ..self.clone()
        }
    }

    /// The service's base URL, with no final slash.
    pub fn server(&self) -> &str {
        &self.server
    }

    pub(crate) fn get(&self, route: &str) -> Result<Reply<'_>, Error> {
        self.get_held(route, Duration::ZERO)
    }

    /// A GET whose reply the service may hold back for `hold`.
    pub(crate) fn get_held(&self, route: &str, hold: Duration) -> Result<Reply<'_>, Error> {
        let get = |token| self.send_as(token, Method::GET, route, None, (), self.timeout + hold);
        match get(self.bearer()) {
            // Anyone may read, so a stored login that has lapsed is no reason to fail.
            Err(error) if error.is_stale_token() && self.user().is_some() => get(None),
            reply => reply,
        }
    }

    pub(crate) fn delete(&self, route: &str) -> Result<(), Error> {
        self.send(Method::DELETE, route, None, (), self.timeout)
            .map(drop)
    }

    pub(crate) fn send_json(
        &self,
        method: Method,
        route: &str,
        body: &impl Serialize,
    ) -> Result<Reply<'_>, Error> {
        let body = serde_json::to_vec(body).expect("request bodies are plain data");
        self.send(method, route, Some("application/json"), body, self.timeout)
    }

    pub(crate) fn send(
        &self,
        method: Method,
        route: &str,
        content_type: Option<&str>,
        body: impl ureq::AsSendBody,
        timeout: Duration,
    ) -> Result<Reply<'_>, Error> {
        if let Identity::Unreadable(cause) = &self.identity {
            return Err(Error::Storage(format!("{cause}, or run `sokoban login`")));
        }
        self.send_as(self.bearer(), method, route, content_type, body, timeout)
    }

    fn send_as(
        &self,
        token: Option<&str>,
        method: Method,
        route: &str,
        content_type: Option<&str>,
        body: impl ureq::AsSendBody,
        timeout: Duration,
    ) -> Result<Reply<'_>, Error> {
        let mut request = Request::builder().uri(format!("{}/api/v1{route}", self.server));
        if let Some(content_type) = content_type {
            request = request.header(header::CONTENT_TYPE, content_type);
        }
        if let Some(token) = token {
            request = request.header(header::AUTHORIZATION, authorization(token)?);
        }
        let start = Instant::now();
        let exchange = || {
            let request = self
                .agent
                .configure_request(request.method(method).body(body)?);
            let request = request.timeout_global(Some(timeout)).build();
            Reply::read(self, self.agent.run(request)?)
        };
        let reply = exchange().map_err(|error| self.explain(error, start.elapsed()))?;
        reply.successful()
    }

    fn explain(&self, error: ureq::Error, waited: Duration) -> Error {
        use ureq::Error as E;
        let server = self.server.clone();
        let cause = printable(&match &error {
            E::Io(error) => error.to_string(),
            other => other.to_string(),
        });
        let is_tls = |error: &io::Error| error.get_ref().is_some_and(|e| e.is::<rustls::Error>());
        match error {
            E::Timeout(_) => Error::Slow { server, waited },
            E::Tls(_) | E::Rustls(_) => Error::Tls { server, cause },
            E::Io(error) if is_tls(&error) => Error::Tls { server, cause },
            E::Protocol(_) => self.not_sokoban("its reply is not HTTP"),
            E::BodyExceedsLimit(_) | E::LargeResponseHeader(..) => {
                self.not_sokoban("its reply is too large")
            }
            _ => Error::Down { server, cause },
        }
    }

    pub(crate) fn not_sokoban(&self, cause: &str) -> Error {
        Error::NotSokoban {
            server: self.server.clone(),
            cause: printable(cause).chars().take(200).collect(),
        }
    }
}

/// Leaves the token out.
impl fmt::Debug for Client {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut client = f.debug_struct("Client");
        client.field("server", &self.server).finish_non_exhaustive()
    }
}

pub(crate) fn crypto_provider() -> Arc<rustls::crypto::CryptoProvider> {
    #[allow(deprecated, reason = "the other provider, AWS-LC, is slow to build")]
    Arc::new(rustls::crypto::ring::default_provider())
}

pub(crate) fn authorization(token: &str) -> Result<HeaderValue, Error> {
    let bearer = HeaderValue::try_from(format!("Bearer {}", token.trim()));
    bearer
        .ok()
        .filter(|_| token.is_ascii())
        .ok_or(Error::BadToken)
}

/// An empty variable counts as unset.
fn variable(name: &str) -> Option<String> {
    let value = env::var_os(name).filter(|value| !value.is_empty())?;
    Some(value.to_string_lossy().into_owned())
}
