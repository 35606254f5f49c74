//! A player who speaks the protocol directly.

use std::net::TcpStream;
use std::time::Duration;

use serde_json::{Value, json};
use sokoban_testkit::Server;
use tungstenite::{Error, HandshakeError, Message, WebSocket};

use crate::ROOM;

pub(crate) struct Peer(pub(crate) WebSocket<TcpStream>);

impl Peer {
    /// Gives the HTTP status if the service takes no more connections.
    pub(crate) fn connect(server: &Server) -> Result<Self, u16> {
        let address = server.url().trim_start_matches("http://");
        let stream = TcpStream::connect(address).unwrap();
        stream
            .set_read_timeout(Some(Duration::from_secs(60)))
            .unwrap();
        match tungstenite::client(format!("ws://{address}/api/v1/duels/socket"), stream) {
            Err(HandshakeError::Failure(Error::Http(reply))) => Err(reply.status().as_u16()),
            connected => Ok(Self(connected.unwrap().0)),
        }
    }

    pub(crate) fn says(server: &Server, hello: impl ToString) -> Self {
        let mut peer = Self::connect(server).unwrap();
        peer.send(hello);
        peer
    }

    /// A duel of Walls on `ROOM`: the opener, the other player, and each one's welcome.
    pub(crate) fn pair(server: &Server) -> ([Self; 2], [Value; 2]) {
        let map = json!({"grid": ROOM});
        let mut host = Self::says(
            server,
            json!({"type": "host", "version": 1, "mode": "walls", "map": map}),
        );
        let hosts = host.next();
        let code = hosts["code"].as_str().unwrap().to_lowercase();
        let mut guest = Self::says(server, json!({"type": "join", "version": 1, "code": code}));
        let guests = guest.next();
        let first = host.next();
        assert_eq!(guest.next(), first);
        match first["state"]["phase"]["seat"] == "left" {
            true => ([host, guest], [hosts, guests]),
            false => ([guest, host], [guests, hosts]),
        }
    }

    pub(crate) fn send(&mut self, message: impl ToString) {
        self.0.send(Message::text(message.to_string())).unwrap();
    }

    pub(crate) fn next(&mut self) -> Value {
        loop {
            if let Message::Text(text) = self.0.read().unwrap() {
                return serde_json::from_str(&text).unwrap();
            }
        }
    }

    #[track_caller]
    pub(crate) fn hears(&mut self, kind: &str, code: &str) {
        let notice = self.next();
        assert_eq!(
            (&notice["type"], &notice["code"]),
            (&json!(kind), &json!(code)),
            "{notice}"
        );
    }
}

pub(crate) fn step(direction: &str) -> Value {
    json!({"type": "play", "move": "step", "direction": direction})
}
