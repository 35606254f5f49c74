//! Request bodies, with bounds on their time and size.

use std::pin::Pin;
use std::task::{Context, Poll, ready};
use std::time::Duration;

use axum::BoxError;
use axum::body::{Body, Bytes};
use axum::http::StatusCode;
use http_body_util::{BodyExt, LengthLimitError, Limited};
use hyper::body::{Body as _, Frame, Incoming, SizeHint};
use tokio::time::{Sleep, sleep};

use super::problem::Problem;

/// How much of an unwanted body is read and thrown away.
const DRAIN_BYTES: usize = 32 << 20;

/// A body that must arrive by a deadline. Dropping it reads the rest, since closing on a client
/// that is still sending resets the connection, and it would never see why it was refused.
pub(super) struct ClientBody(Option<(Incoming, Pin<Box<Sleep>>)>);

impl ClientBody {
    pub(super) fn new(body: Incoming, patience: Duration) -> Self {
        Self((!body.is_end_stream()).then(|| (body, Box::pin(sleep(patience)))))
    }
}

impl hyper::body::Body for ClientBody {
    type Data = Bytes;
    type Error = BoxError;

    fn poll_frame(
        mut self: Pin<&mut Self>,
        context: &mut Context<'_>,
    ) -> Poll<Option<Result<Frame<Bytes>, BoxError>>> {
        let Some((body, deadline)) = &mut self.0 else {
            return Poll::Ready(None);
        };
        let frame = match deadline.as_mut().poll(context) {
            Poll::Ready(()) => Some(Err(
                std::io::Error::from(std::io::ErrorKind::TimedOut).into()
            )),
            Poll::Pending => ready!(Pin::new(body).poll_frame(context)).map(|frame| Ok(frame?)),
        };
        if !matches!(frame, Some(Ok(_))) {
            self.0 = None;
        }
        Poll::Ready(frame)
    }

    fn size_hint(&self) -> SizeHint {
        let rest = self.0.as_ref().map(|(body, _)| body.size_hint());
        rest.unwrap_or_else(|| SizeHint::with_exact(0))
    }
}

impl Drop for ClientBody {
    fn drop(&mut self) {
        if let Some((body, deadline)) = self.0.take() {
            let mut rest = Limited::new(body, DRAIN_BYTES);
            tokio::spawn(tokio::time::timeout_at(deadline.deadline(), async move {
                while let Some(Ok(_)) = rest.frame().await {}
            }));
        }
    }
}

/// Reads a whole body of at most `limit` bytes.
pub(super) async fn read_body(body: Body, limit: usize) -> Result<Bytes, Problem> {
    let mut body = Limited::new(body, limit);
    // `collect` would keep each chunk apart, and a chunk can be one byte.
    let mut bytes = Vec::with_capacity(body.size_hint().lower() as usize);
    while let Some(frame) = body.frame().await {
        let frame = frame.map_err(|error| unread(&error, limit))?;
        bytes.extend_from_slice(&frame.into_data().unwrap_or_default());
    }
    Ok(bytes.into())
}

fn unread(error: &BoxError, limit: usize) -> Problem {
    let is_timeout = |error: &std::io::Error| error.kind() == std::io::ErrorKind::TimedOut;
    let mut causes = std::iter::successors(error.source(), |cause| cause.source());
    if error.is::<LengthLimitError>() {
        Problem::too_large(format!(
            "the request is over {} KiB, the limit here",
            limit / 1024
        ))
    } else if causes.any(|cause| cause.downcast_ref().is_some_and(is_timeout)) {
        Problem::new(
            StatusCode::REQUEST_TIMEOUT,
            "timeout",
            "the body took too long to arrive",
        )
    } else {
        Problem::bad_request(format!("the body was cut short: {error}"))
    }
}
