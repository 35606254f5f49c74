//! How often each client may call the API. The bursts allow for a class behind one address.

use std::num::NonZero;
use std::sync::Arc;
use std::time::Duration;

use axum::extract::{Request, State};
use axum::http::{Method, StatusCode};
use axum::middleware::Next;
use axum::response::Response;
use governor::clock::Clock;
use governor::{DefaultKeyedRateLimiter, Quota};

use super::client::Client;
use crate::app::App;
use crate::gate;
use crate::http::PREFIX;
use crate::problem::Problem;

/// How often clients that have gone quiet are forgotten.
const SWEEP: Duration = Duration::from_secs(60);

struct Limit {
    what: &'static str,
    clients: DefaultKeyedRateLimiter<Client>,
}

impl Limit {
    fn new(what: &'static str, per_minute: u32, burst: u32) -> Self {
        let positive = |number| NonZero::new(number).expect("a limit is not zero");
        let quota = Quota::per_minute(positive(per_minute)).allow_burst(positive(burst));
        let clients = DefaultKeyedRateLimiter::keyed(quota);
        Self { what, clients }
    }

    fn check(&self, client: Client) -> Result<(), Problem> {
        self.clients.check_key(&client).map_err(|refusal| {
            let seconds = refusal.wait_time_from(self.clients.clock().now()).as_secs() + 1;
            let detail = format!("too many {} from your address: wait {seconds} s", self.what);
            Problem::new(StatusCode::TOO_MANY_REQUESTS, "rate_limited", detail).retry_after(seconds)
        })
    }
}

pub(crate) struct Limits {
    reads: Limit,
    checks: Limit,
    hints: Limit,
    writes: Limit,
    passwords: Limit,
    files: Limit,
    plays: Limit,
}

impl Limits {
    pub(crate) fn start(app: &App) -> Option<Arc<Self>> {
        if app.config.no_rate_limit {
            return None;
        }
        let limits = Arc::new(Self {
            reads: Limit::new("requests", 6000, 2000),
            checks: Limit::new("checks of maps", 600, 200),
            hints: Limit::new("hints", 600, 200),
            writes: Limit::new("changes", 120, 100),
            passwords: Limit::new("passwords", 20, 40),
            files: Limit::new("imports and exports", 10, 20),
            plays: Limit::new("plays", 120, 100),
        });
        let swept = limits.clone();
        tokio::spawn(async move {
            loop {
                tokio::time::sleep(SWEEP).await;
                for limit in swept.all() {
                    limit.clients.retain_recent();
                    limit.clients.shrink_to_fit();
                }
            }
        });
        Some(limits)
    }

    fn all(&self) -> [&Limit; 7] {
        [
            &self.reads,
            &self.checks,
            &self.hints,
            &self.writes,
            &self.passwords,
            &self.files,
            &self.plays,
        ]
    }

    fn of(&self, method: &Method, route: &str) -> &Limit {
        match (method, route) {
            (&Method::POST, "/users" | "/tokens")
            | (&Method::PUT, "/me/password")
            | (&Method::DELETE, "/me") => &self.passwords,
            (&Method::POST, "/validate") => &self.checks,
            (&Method::POST, "/imports" | "/solutions") => &self.files,
            (&Method::POST, _) if route.ends_with("/hint") => &self.hints,
            _ if route.ends_with("/export") => &self.files,
            (&Method::POST, _) if route.ends_with("/plays") => &self.plays,
            _ if method.is_safe() => &self.reads,
            _ => &self.writes,
        }
    }
}

/// Also tells the gates whose request this is.
pub(crate) async fn enforce(
    State(limits): State<Option<Arc<Limits>>>,
    client: Client,
    request: Request,
    next: Next,
) -> Result<Response, Problem> {
    if let (Some(limits), Some(route)) = (limits, request.uri().path().strip_prefix(PREFIX)) {
        limits.of(request.method(), route).check(client)?;
    }
    Ok(gate::for_client(Some(client.address()), next.run(request)).await)
}
