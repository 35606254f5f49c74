//! Sending a request, and saying why it got no reply.

use std::io;
use std::time::{Duration, Instant};

use serde::Serialize;
use sokoban_engine::printable;
use ureq::Agent;
use ureq::http::{HeaderValue, Method, Request, header};

use crate::account::Identity;
use crate::address::Address;
use crate::reply::Reply;
use crate::{Client, Error, proxy, tls};

/// The service withholds covered maps from a bare `my_sokoban/0.1.0`, which cannot play them.
const USER_AGENT: &str = concat!(
    "my_sokoban/",
    env!("CARGO_PKG_VERSION"),
    " (covered storages)"
);

/// The connections to one service.
#[derive(Clone)]
pub(crate) enum Transport {
    Ready(Agent),
    /// Only a request fails on this, so that a program still works offline.
    BadProxy {
        variable: &'static str,
    },
}

impl Transport {
    pub(crate) fn to(address: &Address) -> Self {
        let proxy = match proxy::for_service(address) {
            Ok(proxy) => proxy,
            Err(variable) => return Self::BadProxy { variable },
        };
        let mut config = Agent::config_builder()
            .http_status_as_error(false)
            // A redirect would turn an upload into a GET, or lead to another server.
            .max_redirects(0)
            .user_agent(USER_AGENT);
        // Reading the certificates takes time. A proxy may itself be reached by TLS.
        if address.is_secure() || proxy.is_some() {
            config = config.tls_config(tls::for_requests());
        }
        Self::Ready(config.proxy(proxy).build().new_agent())
    }

    fn agent(&self) -> Result<&Agent, Error> {
        match self {
            Self::Ready(agent) => Ok(agent),
            &Self::BadProxy { variable } => Err(Error::BadProxy { variable }),
        }
    }
}

impl Client {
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
        let mut request = Request::builder().uri(format!("{}/api/v1{route}", self.server()));
        if let Some(content_type) = content_type {
            request = request.header(header::CONTENT_TYPE, content_type);
        }
        if let Some(token) = token {
            request = request.header(header::AUTHORIZATION, authorization(token)?);
        }
        let agent = self.transport.agent()?;
        let start = Instant::now();
        let exchange = || {
            let request = agent.configure_request(request.method(method).body(body)?);
            let request = request.timeout_global(Some(timeout)).build();
            Reply::read(self, agent.run(request)?)
        };
        let reply = exchange().map_err(|error| self.explain(error, start.elapsed()))?;
        reply.successful()
    }

    fn explain(&self, error: ureq::Error, waited: Duration) -> Error {
        use ureq::Error as E;
        let server = self.server().to_owned();
        match error {
            E::Timeout(_) => Error::Slow { server, waited },
            E::Io(error) => self.explain_io(&error),
            E::Rustls(error) => self.explain_io(&io::Error::other(error)),
            E::Protocol(_) => self.not_sokoban("its reply is not HTTP"),
            E::BodyExceedsLimit(_) | E::LargeResponseHeader(..) => {
                self.not_sokoban("its reply is too large")
            }
            other => self.explain_io(&other.into_io()),
        }
    }

    pub(crate) fn explain_io(&self, error: &io::Error) -> Error {
        let server = self.server().to_owned();
        match error.get_ref().and_then(|inner| inner.downcast_ref()) {
            Some(error) => Error::Tls {
                server,
                cause: tls::explain(error),
            },
            None => Error::Down {
                server,
                cause: printable(&error.to_string()),
            },
        }
    }

    pub(crate) fn not_sokoban(&self, cause: &str) -> Error {
        Error::NotSokoban {
            server: self.server().to_owned(),
            cause: printable(cause).chars().take(200).collect(),
        }
    }
}

pub(crate) fn authorization(token: &str) -> Result<HeaderValue, Error> {
    let bearer = HeaderValue::try_from(format!("Bearer {}", token.trim()));
    bearer
        .ok()
        .filter(|_| token.is_ascii())
        .ok_or(Error::BadToken)
}
