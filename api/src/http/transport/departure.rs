//! Noticing that a client has left while its request is being answered. hyper does not, since a
//! client may close its sending side and still wait for the reply.

use std::future::{pending, poll_fn};
use std::io;
use std::pin::Pin;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::task::{Context, Poll};
use std::time::Duration;

use tokio::io::{AsyncRead, ReadBuf};
use tokio::net::tcp::OwnedReadHalf;

/// A client that has left looks like one that has only closed its sending side, so an answer that
/// is ready within this time is still sent.
const GRACE: Duration = Duration::from_millis(100);

/// The reading side of a connection, shared between hyper and the handler of its request.
#[derive(Clone)]
pub(crate) struct Departure(Arc<Mutex<OwnedReadHalf>>);

impl Departure {
    pub(super) fn new(reader: OwnedReadHalf) -> Self {
        Self(Arc::new(Mutex::new(reader)))
    }

    /// Returns shortly after the client has closed the connection. The request's body must have
    /// been read.
    pub(crate) async fn happened(self) {
        let peek = |context: &mut Context<'_>| {
            let mut byte = [0];
            let mut buffer = ReadBuf::new(&mut byte);
            self.reader().poll_peek(context, &mut buffer)
        };
        match poll_fn(peek).await {
            // The client has sent its next request.
            Ok(1..) => pending().await,
            Ok(0) => tokio::time::sleep(GRACE).await,
            Err(_) => {}
        }
    }

    fn reader(&self) -> MutexGuard<'_, OwnedReadHalf> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl AsyncRead for Departure {
    fn poll_read(
        self: Pin<&mut Self>,
        context: &mut Context<'_>,
        buffer: &mut ReadBuf<'_>,
    ) -> Poll<io::Result<()>> {
        Pin::new(&mut *self.reader()).poll_read(context, buffer)
    }
}
