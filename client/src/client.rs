//! Finding the service and sending it requests.

use std::sync::Arc;
use std::time::{Duration, Instant};
use std::{env, fmt, io};

use serde::Serialize;
use sokoban_engine::printable;
use ureq::http::{HeaderValue, Method, Request, header};
use ureq::tls::TlsConfig;
use ureq::{Agent, Proxy};

use crate::address::Address;
use crate::reply::Reply;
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
    timeout: Duration,
    token: Option<String>,
}

impl Client {
    /// The service named by the `--server` flag, else by `SOKOBAN_SERVER`, else by the config
    /// file, else [`DEFAULT_SERVER`]. Requests carry `SOKOBAN_TOKEN` if it is set.
    pub fn find(flag: Option<&str>) -> Result<Self, Error> {
        let address = if let Some(flag) = flag {
            Address::parse(flag, "--server")?
        } else if let Some(value) = variable("SOKOBAN_SERVER") {
            Address::parse(&value, "SOKOBAN_SERVER")?
        } else {
            let config = Config::load()?;
            Address::parse(config.server().unwrap_or(DEFAULT_SERVER), &config.name())?
        };
        Ok(Self {
            token: variable("SOKOBAN_TOKEN"),
            ..Self::at(address)
        })
    }

    /// The service at `url`, with no token.
    pub fn new(url: &str) -> Result<Self, Error> {
        Address::parse(url, "the program").map(Self::at)
    }

    fn at(address: Address) -> Self {
        #[allow(deprecated, reason = "the other provider, AWS-LC, is slow to build")]
        let provider = Arc::new(rustls::crypto::ring::default_provider());
        let tls = TlsConfig::builder().unversioned_rustls_crypto_provider(provider);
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
            timeout: DEFAULT_TIMEOUT,
            token: None,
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
        let token = Some(token.to_owned());
        Self { token, ..self }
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
        self.send(Method::GET, route, (), self.timeout + hold)
    }

    pub(crate) fn send_json(
        &self,
        method: Method,
        route: &str,
        body: &impl Serialize,
    ) -> Result<Reply<'_>, Error> {
        let body = serde_json::to_vec(body).expect("request bodies are plain data");
        self.send(method, route, body, self.timeout)
    }

    fn send(
        &self,
        method: Method,
        route: &str,
        body: impl ureq::AsSendBody,
        timeout: Duration,
    ) -> Result<Reply<'_>, Error> {
        let mut request = Request::builder().uri(format!("{}/api/v1{route}", self.server));
        if method != Method::GET {
            request = request.header(header::CONTENT_TYPE, "application/json");
        }
        if let Some(token) = &self.token {
            let bearer = HeaderValue::try_from(format!("Bearer {}", token.trim()));
            let bearer = bearer.ok().filter(|_| token.is_ascii());
            request = request.header(header::AUTHORIZATION, bearer.ok_or(Error::BadToken)?);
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

/// An empty variable counts as unset.
fn variable(name: &str) -> Option<String> {
    let value = env::var_os(name).filter(|value| !value.is_empty())?;
    Some(value.to_string_lossy().into_owned())
}
