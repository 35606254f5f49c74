//! Bounds on the memory of large bodies and replies, which a slow client holds for long.

use std::sync::Arc;

use axum::body::{Body, Bytes, HttpBody, to_bytes};
use axum::extract::{Request, State};
use axum::middleware::Next;
use axum::response::Response;
use sokoban_engine::MAX_FILE_BYTES;

use super::client::Client;
use super::imports;
use super::problem::Problem;
use crate::app::App;
use crate::quota::{Pass, Quota};

/// What is no larger costs about as much as its connection, and is not counted.
const SMALL: usize = 32 << 10;
/// What a client can count on, whatever the others hold. Any one map fits.
const OWN: usize = 1 << 20;
/// Two whole shares leave room for an import.
const SHARED: usize = 40 << 20;
const SHARE: usize = 16 << 20;

pub(super) struct Buffers {
    own: Arc<Quota>,
    shared: Arc<Quota>,
    has_shares: bool,
}

impl Buffers {
    pub(super) fn new(app: &App) -> Arc<Self> {
        Arc::new(Self {
            own: Quota::new(usize::MAX, OWN),
            shared: Quota::new(SHARED, SHARE),
            has_shares: !app.config.no_rate_limit,
        })
    }

    fn take(&self, client: Client, bytes: usize) -> Result<Option<Pass>, Problem> {
        if bytes <= SMALL {
            return Ok(None);
        }
        let client = Some(client.address());
        let sharer = client.filter(|_| self.has_shares);
        let pass = self.own.take(client, bytes);
        // What is larger than a share takes a whole one, or it could never be sent.
        let pass = pass.or_else(|| self.shared.take(sharer, bytes.min(SHARE)));
        let refusal = || Problem::unavailable("too many large requests are in progress");
        pass.map(Some).ok_or_else(refusal)
    }
}

/// Keeps its pass until hyper has written the last byte.
struct Counted {
    bytes: Bytes,
    _pass: Pass,
}

impl AsRef<[u8]> for Counted {
    fn as_ref(&self) -> &[u8] {
        &self.bytes
    }
}

pub(super) async fn count(
    State(buffers): State<Arc<Buffers>>,
    client: Client,
    request: Request,
    next: Next,
) -> Result<Response, Problem> {
    // The answer to a write cannot be withheld, since the write has happened.
    if !request.method().is_safe() {
        let is_import = request.uri().path().ends_with("/imports");
        let limit = if is_import {
            imports::MAX_BYTES
        } else {
            MAX_FILE_BYTES
        };
        let _pass = buffers.take(client, size(request.body()).min(limit))?;
        return Ok(next.run(request).await);
    }
    let reply = next.run(request).await;
    let Some(_pass) = buffers.take(client, size(reply.body()))? else {
        return Ok(reply);
    };
    let (parts, body) = reply.into_parts();
    let bytes = to_bytes(body, usize::MAX)
        .await
        .map_err(Problem::internal)?;
    let body = Bytes::from_owner(Counted { bytes, _pass });
    Ok(Response::from_parts(parts, body.into()))
}

/// A chunked body may be of any size.
fn size(body: &Body) -> usize {
    let most = body.size_hint().upper();
    most.and_then(|bytes| bytes.try_into().ok())
        .unwrap_or(usize::MAX)
}
