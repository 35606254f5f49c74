//! Bounds on the memory of large bodies and replies, which a slow client holds for long.

use std::sync::Arc;

use axum::body::{Body, Bytes, HttpBody, to_bytes};
use axum::extract::{Request, State};
use axum::middleware::Next;
use axum::response::Response;

use super::body::BodyLimit;
use super::client::Client;
use crate::app::App;
use crate::problem::Problem;
use crate::quota::{Permit, Quota};

/// Bodies up to this size are not counted: a connection's own buffer is as large.
const SMALL: usize = 32 << 10;
/// Each client's own allowance, whatever the others hold. Any one map fits in it.
const OWN: usize = 1 << 20;
/// What all clients share beyond that. Two clients at their most leave 8 MiB, enough for an import.
const SHARED: usize = 40 << 20;
/// The most that one client takes of the shared allowance.
const SHARE: usize = 16 << 20;

pub(crate) struct Buffers {
    own: Arc<Quota>,
    shared: Arc<Quota>,
    limits_each_client: bool,
}

impl Buffers {
    pub(crate) fn new(app: &App) -> Arc<Self> {
        Arc::new(Self {
            own: Quota::new(usize::MAX, OWN),
            shared: Quota::new(SHARED, SHARE),
            limits_each_client: !app.config.no_rate_limit,
        })
    }

    fn take(&self, client: Client, bytes: usize) -> Result<Option<Permit>, Problem> {
        if bytes <= SMALL {
            return Ok(None);
        }
        let client = Some(client.address());
        let sharer = client.filter(|_| self.limits_each_client);
        let permit = self.own.take(client, bytes);
        // A reply larger than `SHARE` counts as `SHARE`, or it could never be sent.
        let permit = permit.or_else(|| self.shared.take(sharer, bytes.min(SHARE)));
        let refusal = || Problem::unavailable("too many large requests are in progress");
        permit.map(Some).ok_or_else(refusal)
    }
}

/// Keeps its permit until hyper has written the last byte.
struct Counted {
    bytes: Bytes,
    _permit: Permit,
}

impl AsRef<[u8]> for Counted {
    fn as_ref(&self) -> &[u8] {
        &self.bytes
    }
}

/// Gives a route its body limit, and counts its large bodies and replies.
pub(crate) async fn count(
    State((buffers, limit)): State<(Arc<Buffers>, usize)>,
    client: Client,
    mut request: Request,
    next: Next,
) -> Result<Response, Problem> {
    // The reply to a write is not counted: the write has happened, so it cannot be refused.
    if !request.method().is_safe() {
        request.extensions_mut().insert(BodyLimit(limit));
        let _permit = buffers.take(client, size(request.body()).min(limit))?;
        return Ok(next.run(request).await);
    }
    let reply = next.run(request).await;
    let Some(_permit) = buffers.take(client, size(reply.body()))? else {
        return Ok(reply);
    };
    let (parts, body) = reply.into_parts();
    let bytes = to_bytes(body, usize::MAX)
        .await
        .map_err(Problem::internal)?;
    let body = Bytes::from_owner(Counted { bytes, _permit });
    Ok(Response::from_parts(parts, body.into()))
}

/// A chunked body may be of any size.
fn size(body: &Body) -> usize {
    let most = body.size_hint().upper();
    most.and_then(|bytes| bytes.try_into().ok())
        .unwrap_or(usize::MAX)
}
