//! One WebSocket connection to the service.

use std::io::{self, ErrorKind, Read, Write};
use std::net::TcpStream;
use std::time::{Duration, Instant};

use rustls::StreamOwned;
use serde::Serialize;
use sokoban_duel::protocol::{Notice, ROUTE, SILENCE_LIMIT};
use tungstenite::client::IntoClientRequest;
use tungstenite::http::header;
use tungstenite::protocol::WebSocketConfig;
use tungstenite::{HandshakeError, Message, WebSocket};

use crate::address::Address;
use crate::reply::{self, Reply};
use crate::request::authorization;
use crate::{Client, Error, tls};

const CONNECT_TIME: Duration = Duration::from_secs(10);
/// How long a read waits, and so how long a move may wait to be sent.
const POLL_TIME: Duration = Duration::from_millis(10);
/// Leaves room for the messages of later releases.
const MAX_MESSAGE_BYTES: usize = 64 << 10;

trait Stream: Read + Write + Send {}

impl<T: Read + Write + Send> Stream for T {}

pub(super) struct Socket {
    client: Client,
    socket: WebSocket<Box<dyn Stream>>,
    last_heard: Instant,
}

impl Socket {
    pub(super) fn open(client: &Client) -> Result<Self, Error> {
        let url = format!("{}/api/v1{ROUTE}", client.server()).replacen("http", "ws", 1);
        let mut request = url.into_client_request().map_err(|e| explain(client, e))?;
        if let Some(token) = client.bearer() {
            let bearer = authorization(token)?;
            request.headers_mut().insert(header::AUTHORIZATION, bearer);
        }
        let stream = connect(&client.address).map_err(|e| explain(client, e.into()))?;
        let config = WebSocketConfig::default()
            .read_buffer_size(8 << 10)
            .max_message_size(Some(MAX_MESSAGE_BYTES))
            .max_frame_size(Some(MAX_MESSAGE_BYTES));
        let started = Instant::now();
        let mut attempt = tungstenite::client::client_with_config(request, stream, Some(config));
        loop {
            match attempt {
                Ok((socket, _)) => {
                    return Ok(Self {
                        client: client.clone(),
                        socket,
                        last_heard: Instant::now(),
                    });
                }
                Err(HandshakeError::Failure(error)) => return Err(explain(client, error)),
                Err(_) if started.elapsed() > CONNECT_TIME => return Err(slow(client, started)),
                Err(HandshakeError::Interrupted(rest)) => attempt = rest.handshake(),
            }
        }
    }

    pub(super) fn send(&mut self, message: &impl Serialize) -> Result<(), Error> {
        let text = serde_json::to_string(message).expect("messages are plain data");
        let sent = self.socket.send(Message::text(text));
        sent.map_err(|error| explain(&self.client, error))
    }

    /// The next notice, with its text made safe to print, if one comes within a moment.
    pub(super) fn receive(&mut self) -> Result<Option<Notice>, Error> {
        let message = match self.socket.read() {
            Ok(message) => message,
            Err(tungstenite::Error::Io(error)) if is_timeout(&error) => {
                return match self.last_heard.elapsed() > SILENCE_LIMIT {
                    true => Err(slow(&self.client, self.last_heard)),
                    false => Ok(None),
                };
            }
            Err(error) => return Err(explain(&self.client, error)),
        };
        self.last_heard = Instant::now();
        match message {
            Message::Text(text) => reply::decode(&self.client, text.as_bytes()).map(Some),
            _ => Ok(None),
        }
    }

    /// Waits for the answer to a first message.
    pub(super) fn answer(&mut self) -> Result<Notice, Error> {
        let started = Instant::now();
        while started.elapsed() < CONNECT_TIME {
            match self.receive()? {
                None | Some(Notice::Unknown) => {}
                Some(notice) => return Ok(notice),
            }
        }
        Err(slow(&self.client, started))
    }

    /// Closes in good order, so that the service reads all that was sent.
    pub(super) fn close(mut self) {
        let deadline = Instant::now() + Duration::from_secs(1);
        let _ = self.socket.close(None);
        while Instant::now() < deadline && self.receive().is_ok() {}
    }
}

fn connect(address: &Address) -> io::Result<Box<dyn Stream>> {
    let mut attempt = Err(ErrorKind::AddrNotAvailable.into());
    for socket in address.url.socket_addrs(|| None)? {
        attempt = attempt.or_else(|_| TcpStream::connect_timeout(&socket, CONNECT_TIME));
    }
    let tcp = attempt?;
    tcp.set_nodelay(true)?;
    tcp.set_read_timeout(Some(POLL_TIME))?;
    tcp.set_write_timeout(Some(CONNECT_TIME))?;
    if !address.is_secure() {
        return Ok(Box::new(tcp));
    }
    Ok(Box::new(StreamOwned::new(
        tls::connection_to(address.host())?,
        tcp,
    )))
}

/// A suspended and resumed process sees its read interrupted.
fn is_timeout(error: &io::Error) -> bool {
    use ErrorKind::{Interrupted, TimedOut, WouldBlock};
    matches!(error.kind(), WouldBlock | TimedOut | Interrupted)
}

fn slow(client: &Client, since: Instant) -> Error {
    Error::Slow {
        server: client.server().to_owned(),
        waited: since.elapsed(),
    }
}

fn explain(client: &Client, error: tungstenite::Error) -> Error {
    use tungstenite::Error as E;
    use tungstenite::error::ProtocolError::{HandshakeIncomplete, ResetWithoutClosingHandshake};
    let server = client.server().to_owned();
    match error {
        E::Http(response) => {
            let (head, body) = response.into_parts();
            match Reply::new(client, head, body.unwrap_or_default()).successful() {
                Err(error) if error.is_not_found() => client.not_sokoban("it answered 404"),
                Err(error) => error,
                Ok(_) => client.not_sokoban("it does not take WebSocket connections"),
            }
        }
        E::Io(error) => client.explain_io(&error),
        E::ConnectionClosed
        | E::AlreadyClosed
        | E::Protocol(HandshakeIncomplete | ResetWithoutClosingHandshake) => {
            let cause = "it closed the connection".to_owned();
            Error::Down { server, cause }
        }
        other => client.not_sokoban(&other.to_string()),
    }
}
