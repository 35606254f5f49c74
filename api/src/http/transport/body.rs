//! Request bodies, with bounds on their time and size.

use std::pin::Pin;
use std::task::{Context, Poll, ready};
use std::time::Duration;

use axum::BoxError;
use axum::body::{Body, Bytes};
use axum::http::StatusCode;
use axum::http::header::CONTENT_ENCODING;
use axum::http::request::Parts;
use http_body_util::{BodyExt, LengthLimitError, Limited};
use hyper::body::{Body as _, Frame, Incoming, SizeHint};
use tokio::time::{Sleep, sleep};

use crate::problem::Problem;

/// How much of an unwanted body is read and thrown away.
const DRAIN_BYTES: usize = 32 << 20;

/// A body that must arrive by a deadline. Dropping it reads the rest, since closing on a client
/// that is still sending resets the connection, and it would never see why it was refused.
pub(crate) struct ClientBody(Option<(Incoming, Pin<Box<Sleep>>)>);

impl ClientBody {
    pub(crate) fn new(body: Incoming, timeout: Duration) -> Self {
        Self((!body.is_end_stream()).then(|| (body, Box::pin(sleep(timeout)))))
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

/// The most bytes that the request's route takes.
#[derive(Clone, Copy)]
pub(crate) struct BodyLimit(pub(crate) usize);

/// Reads a whole body, within its route's limit.
pub(crate) async fn read_body(request: &Parts, body: Body) -> Result<Bytes, Problem> {
    let limit = request.extensions.get().copied();
    let BodyLimit(limit) = limit.ok_or_else(|| Problem::internal("the route takes no body"))?;
    let mut encodings = request.headers.get_all(CONTENT_ENCODING).iter();
    if encodings.any(|name| !name.is_empty() && !name.as_bytes().eq_ignore_ascii_case(b"identity"))
    {
        return Err(Problem::unsupported_encoding(
            "send the body with no `Content-Encoding`",
        ));
    }
    let mut body = Limited::new(body, limit);
    // `collect` would keep each chunk apart, and a chunk can be one byte.
    let mut bytes = Vec::with_capacity(body.size_hint().lower() as usize);
    while let Some(frame) = body.frame().await {
        let frame = frame.map_err(|error| read_failure(&error, limit))?;
        bytes.extend_from_slice(&frame.into_data().unwrap_or_default());
    }
    refuse_archive(&bytes)?;
    Ok(bytes.into())
}

/// A compressed file that is sent as it is has no header to say so.
pub(crate) fn refuse_archive(file: &[u8]) -> Result<(), Problem> {
    match file {
        // gzip, zip, xz, zstd, 7z, bzip2 and RAR.
        [0x1F, 0x8B, ..]
        | [b'P', b'K', 3, 4, ..]
        | [0xFD, b'7', b'z', b'X', b'Z', ..]
        | [0x28, 0xB5, 0x2F, 0xFD, ..]
        | [b'7', b'z', 0xBC, 0xAF, ..]
        | [b'B', b'Z', b'h', _, b'1', b'A', b'Y', ..]
        | [b'R', b'a', b'r', b'!', 0x1A, ..] => {
            Err(Problem::unsupported_encoding("unpack the file first"))
        }
        _ => Ok(()),
    }
}

fn read_failure(error: &BoxError, limit: usize) -> Problem {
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
