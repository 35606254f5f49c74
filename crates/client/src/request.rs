//! Sending a request, and saying why it got no reply.

use std::io;
use std::time::{Duration, Instant};

use serde::Serialize;
use sokoban_engine::printable;
use ureq::http::{self, HeaderValue, Method, Request, header};
use ureq::{Agent, AsSendBody};

use crate::account::Identity;
use crate::address::Address;
use crate::reply::Reply;
use crate::{Client, Error, intercepted, proxy, tls};

/// The service withholds covered maps from a bare `my_sokoban/0.1.0`, which cannot play them.
const USER_AGENT: &str = concat!(
    "my_sokoban/",
    env!("CARGO_PKG_VERSION"),
    " (covered storages)"
);

/// A larger body waits for `100 Continue`. A server that refuses it would otherwise close the
/// connection while it is being sent, and the reason would be lost.
const LARGE_BODY_BYTES: usize = 256 << 10;

/// A content type and the bytes of a request.
type Body<'a> = Option<(&'a str, &'a [u8])>;

/// The connections to one service.
#[derive(Clone)]
pub(crate) struct Transport {
    agent: Agent,
    /// The environment variable that names a proxy for this service.
    proxy_variable: Option<&'static str>,
}

impl Transport {
    pub(crate) fn to(address: &Address) -> Self {
        let (proxy_variable, proxy) = proxy::for_service(address).unzip();
        let proxy = proxy.flatten();
        let mut config = Agent::config_builder()
            .http_status_as_error(false)
            // A redirect would turn an upload into a GET, or lead to another server.
            .max_redirects(0)
            .user_agent(USER_AGENT);
        // Reading the certificates takes time. A proxy may itself be reached by TLS.
        if address.is_secure() || proxy.is_some() {
            config = config.tls_config(tls::for_requests());
        }
        let agent = config.proxy(proxy).build().new_agent();
        Self {
            agent,
            proxy_variable,
        }
    }

    /// A bad proxy variable fails here rather than at the start, so that a program works offline.
    fn agent(&self) -> Result<&Agent, Error> {
        match (self.proxy_variable, self.agent.config().proxy()) {
            (Some(variable), None) => Err(Error::BadProxy { variable }),
            _ => Ok(&self.agent),
        }
    }
}

impl Client {
    pub(crate) fn get(&self, route: &str) -> Result<Reply<'_>, Error> {
        self.get_held(route, Duration::ZERO)
    }

    /// A GET whose reply the service may hold back for `hold`.
    pub(crate) fn get_held(&self, route: &str, hold: Duration) -> Result<Reply<'_>, Error> {
        let get = |token| self.send_as(token, Method::GET, route, None, None, self.timeout + hold);
        match get(self.bearer()) {
            // Anyone may read, so a stored login that has lapsed is no reason to fail.
            Err(error) if error.is_stale_token() && self.user().is_some() => get(None),
            reply => reply,
        }
    }

    pub(crate) fn delete(&self, route: &str) -> Result<(), Error> {
        self.send(Method::DELETE, route, None, self.timeout)
            .map(drop)
    }

    pub(crate) fn send_json(
        &self,
        method: Method,
        route: &str,
        body: &impl Serialize,
    ) -> Result<Reply<'_>, Error> {
        let body = serde_json::to_vec(body).expect("request bodies are plain data");
        self.send(
            method,
            route,
            Some(("application/json", &body)),
            self.timeout,
        )
    }

    pub(crate) fn send(
        &self,
        method: Method,
        route: &str,
        body: Body,
        timeout: Duration,
    ) -> Result<Reply<'_>, Error> {
        self.send_as(self.sure_bearer()?, method, route, body, None, timeout)
    }

    /// A POST that the service carries out only once for each `Idempotency-Key`.
    pub(crate) fn post_keyed(
        &self,
        route: &str,
        body: (&str, &[u8]),
        key: &str,
        timeout: Duration,
    ) -> Result<Reply<'_>, Error> {
        let token = self.sure_bearer()?;
        self.send_as(token, Method::POST, route, Some(body), Some(key), timeout)
    }

    /// Fails if the stored login is damaged, so that nothing is written as a guest by mistake.
    fn sure_bearer(&self) -> Result<Option<&str>, Error> {
        if let Identity::Unreadable(cause) = &self.identity {
            return Err(Error::Storage(format!("{cause}, or run `sokoban login`")));
        }
        Ok(self.bearer())
    }

    fn send_as(
        &self,
        token: Option<&str>,
        method: Method,
        route: &str,
        body: Body,
        idempotency_key: Option<&str>,
        timeout: Duration,
    ) -> Result<Reply<'_>, Error> {
        let route = self.keyed(route);
        let mut request = Request::builder().uri(format!("{}/api/v1{route}", self.server()));
        if let Some((content_type, bytes)) = body {
            request = request.header(header::CONTENT_TYPE, content_type);
            if bytes.len() > LARGE_BODY_BYTES {
                request = request.header(header::EXPECT, "100-continue");
            }
        }
        if let Some(key) = idempotency_key {
            request = request.header("idempotency-key", key);
        }
        if let Some(token) = token {
            request = request.header(header::AUTHORIZATION, authorization(token)?);
        }
        let agent = self.transport.agent()?;
        let start = Instant::now();
        let request = request.method(method);
        let reply = match body {
            Some((_, bytes)) => self.exchange(agent, request.body(bytes), timeout),
            None => self.exchange(agent, request.body(()), timeout),
        };
        let reply = reply.map_err(|error| self.explain(error, start.elapsed()))?;
        reply.successful()
    }

    fn exchange(
        &self,
        agent: &Agent,
        request: http::Result<Request<impl AsSendBody>>,
        timeout: Duration,
    ) -> Result<Reply<'_>, ureq::Error> {
        let request = agent.configure_request(request?);
        Reply::read(
            self,
            agent.run(request.timeout_global(Some(timeout)).build())?,
        )
    }

    fn explain(&self, error: ureq::Error, waited: Duration) -> Error {
        use ureq::Error as E;
        let server = self.server().to_owned();
        let error = match error {
            E::Timeout(_) => Error::Slow { server, waited },
            E::ConnectProxyFailed(reason) => self.intercepted(intercepted::tunnel_refused(&reason)),
            E::Rustls(error) => self.explain_io(&io::Error::other(error)),
            E::Protocol(_) => self.not_sokoban("its reply is not HTTP"),
            E::BodyExceedsLimit(_) | E::LargeResponseHeader(..) => {
                self.not_sokoban("its reply is too large")
            }
            other => self.explain_io(&other.into_io()),
        };
        match (error, self.transport.proxy_variable) {
            // The only connection that was tried is the one to the proxy.
            (Error::Down { cause, .. }, Some(variable)) => self.intercepted(format!(
                "the connection to the proxy failed ({cause}). Check {variable}, or list the service in NO_PROXY"
            )),
            (error, _) => error,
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

    pub(crate) fn intercepted(&self, cause: String) -> Error {
        let (server, cause) = (self.server().to_owned(), printable(&cause));
        Error::Intercepted { server, cause }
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
