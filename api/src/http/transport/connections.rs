//! The accept loop. `axum::serve` has no timer, so it would wait for a silent client for ever.

use std::net::SocketAddr;
use std::pin::pin;

use axum::Router;
use axum::http::header::{CONTENT_ENCODING, CONTENT_LENGTH};
use axum::response::Response;
use axum::serve::Listener;
use futures_util::TryFutureExt;
use hyper::Request;
use hyper::body::Incoming;
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper_util::rt::{TokioIo, TokioTimer};
use tokio::net::{TcpListener, TcpStream};
use tokio::task::JoinSet;
use tokio_io_timeout::TimeoutWriter;
use tower::ServiceExt;

use super::body::ClientBody;
use super::client::Client;
use super::departure::Departure;
use crate::app::App;
use crate::quota::Quota;

/// Enough for a classroom of browsers behind one address.
const MAX_PER_CLIENT: usize = 256;

/// The most that a request's head may take. It also bounds the buffer that each connection keeps.
const MAX_HEAD_BYTES: usize = 32 * 1024;

pub(crate) async fn accept(mut listener: TcpListener, router: Router, app: App) {
    raise_file_limit();
    let mut connections = JoinSet::new();
    let quota = Quota::new(usize::MAX, MAX_PER_CLIENT);
    loop {
        app.metrics.connections.set(connections.len() as i64);
        tokio::select! {
            biased;
            () = app.shutdown.cancelled() => break,
            Some(_) = connections.join_next() => {}
            // axum's `accept` waits out errors such as running out of file descriptors.
            (stream, peer) = Listener::accept(&mut listener) => {
                let is_exempt = app.config.no_rate_limit || app.config.trusts(peer.ip());
                let client = (!is_exempt).then(|| Client::at(peer.ip()).address());
                if let Some(permit) = quota.take(client, 1) {
                    let connection = serve(stream, peer, router.clone(), app.clone());
                    connections.spawn(async move {
                        connection.await;
                        drop(permit);
                    });
                }
            }
        }
    }
    drop(listener);
    while connections.join_next().await.is_some() {}
}

async fn serve(stream: TcpStream, peer: SocketAddr, router: Router, app: App) {
    let timeout = app.config.client_timeout();
    // If this fails, replies are only a little slower.
    let _ = stream.set_nodelay(true);
    let (reader, writer) = stream.into_split();
    let departure = Departure::new(reader);
    let mut writer = TimeoutWriter::new(writer);
    writer.set_timeout(Some(timeout));
    let stream = tokio::io::join(departure.clone(), writer);
    let service = service_fn(|mut request: Request<Incoming>| {
        let client = Client::behind(peer.ip(), request.headers(), &app.config);
        request.extensions_mut().insert(client);
        request.extensions_mut().insert(departure.clone());
        let request = request.map(|body| ClientBody::new(body, 2 * timeout));
        let reply = router.clone().oneshot(request);
        reply.map_ok(without_false_length)
    });
    // hyper counts the head's time from the end of the request before, so it closes idle
    // connections too.
    let mut connection = pin!(
        http1::Builder::new()
            .timer(TokioTimer::new())
            .header_read_timeout(timeout)
            // A client may close its sending side and still wait for the reply.
            .half_close(true)
            .max_buf_size(MAX_HEAD_BYTES)
            .serve_connection(TokioIo::new(Box::pin(stream)), service)
            .with_upgrades()
    );
    let ended = match app.shutdown.run_until_cancelled(connection.as_mut()).await {
        Some(ended) => ended,
        None => {
            connection.as_mut().graceful_shutdown();
            connection.await
        }
    };
    if let Err(error) = ended {
        tracing::debug!(%peer, %error, "a connection ended early");
    }
}

/// axum gives every empty body `Content-Length: 0`. That is false for a 304, and for the reply to a
/// `HEAD` of something that is compressed as it is sent. A 204 or a 101 may state no length at all.
fn without_false_length(mut reply: Response) -> Response {
    let has_no_body = matches!(reply.status().as_u16(), 100..200 | 204 | 304);
    if has_no_body || reply.headers().contains_key(CONTENT_ENCODING) {
        reply.headers_mut().remove(CONTENT_LENGTH);
    }
    reply
}

/// The usual soft limit, 1,024, is only four clients' worth of connections.
#[cfg(unix)]
fn raise_file_limit() {
    use rustix::process::{Resource, getrlimit, setrlimit};

    let mut limit = getrlimit(Resource::Nofile);
    limit.current = limit.maximum;
    if let Err(error) = setrlimit(Resource::Nofile, limit) {
        tracing::debug!(%error, "cannot raise the limit on open files");
    }
}

#[cfg(not(unix))]
fn raise_file_limit() {}
