//! One player's WebSocket: the handshake, then messages to and from a room.

use std::net::IpAddr;
use std::num::NonZeroU32;
use std::time::Duration;

use axum::extract::ws::{Message, WebSocket};
use governor::{DefaultDirectRateLimiter, Quota, RateLimiter};
use serde::Deserialize;
use sokoban_duel::protocol::{
    Command, Hello, MAX_MESSAGE_BYTES, Notice, PING_PERIOD, Request, SILENCE_LIMIT, VERSION,
};
use sokoban_engine::printable;
use tokio::sync::mpsc::{self, Receiver, Sender};
use tokio::time::{Instant, timeout};

use super::room::{Entrant, Event, Outbox};
use super::{Fault, fault, no_such_room, refused, rooms};
use crate::app::App;
use crate::secrets::random_hex;
use crate::store::User;

const HELLO_TIME: Duration = Duration::from_secs(10);
const SEND_TIME: Duration = Duration::from_secs(10);
const CLOSE_TIME: Duration = Duration::from_secs(1);
const MAX_NAME_CHARS: usize = 32;

/// Above a held key's rate, with room for a long walk sent at once.
const RATE: Quota =
    Quota::per_second(NonZeroU32::new(50).unwrap()).allow_burst(NonZeroU32::new(150).unwrap());
/// A connection is closed after this many messages over the rate.
const MAX_EXCESS: u32 = 300;
/// Holds both players' bursts.
const OUTBOX_LENGTH: usize = 512;

/// Who opened the connection.
pub(crate) struct Visitor {
    pub(crate) user: Option<User>,
    /// What their rooms are counted under, unless limits are off.
    pub(crate) client: Option<IpAddr>,
}

/// Why a connection ends: with a last notice, or with none to give.
type Closing = Option<Fault>;

struct Connection {
    socket: WebSocket,
    rate: DefaultDirectRateLimiter,
    excess: u32,
    last_heard: Instant,
}

pub(crate) async fn serve(app: App, visitor: Visitor, socket: WebSocket) {
    let mut connection = Connection {
        socket,
        rate: RateLimiter::direct(RATE),
        excess: 0,
        last_heard: Instant::now(),
    };
    let closing = tokio::select! {
        biased;
        () = app.shutdown.cancelled() => Some(fault("stopping", "the service is stopping")),
        result = connection.run(&app, visitor) => result.err().flatten(),
    };
    if let Some(fault) = closing {
        let _ = connection.tell(&fault.into()).await;
    }
    // Closing with input unread would reset the connection, and could lose the last notice.
    let _ = timeout(CLOSE_TIME, async {
        let _ = connection.socket.send(Message::Close(None)).await;
        while let Some(Ok(_)) = connection.socket.recv().await {}
    })
    .await;
}

impl Connection {
    async fn run(&mut self, app: &App, visitor: Visitor) -> Result<(), Closing> {
        let hello = timeout(HELLO_TIME, self.hello()).await;
        let hello = hello.map_err(|_| fault("timeout", "no hello came in time"))??;
        let (sender, notices) = mpsc::channel(OUTBOX_LENGTH);
        let id = app.duels.next_outbox_id();
        let room = enter(app, visitor, hello, Outbox { id, sender }).await?;
        let result = self.relay(&room, id, notices).await;
        let _ = room.send(Event::Left(id)).await;
        result
    }

    async fn hello(&mut self) -> Result<Hello, Closing> {
        loop {
            let received = self.socket.recv().await;
            if let Some(bytes) = self.accept(received).await? {
                return Ok(read_hello(&bytes)?);
            }
        }
    }

    async fn relay(
        &mut self,
        room: &Sender<Event>,
        id: u64,
        mut notices: Receiver<Notice>,
    ) -> Result<(), Closing> {
        // The room may have closed just as this player came.
        self.tell(&notices.recv().await.ok_or_else(no_such_room)?)
            .await?;
        let mut pings = tokio::time::interval_at(Instant::now() + PING_PERIOD, PING_PERIOD);
        loop {
            tokio::select! {
                biased;
                notice = notices.recv() => self.tell(&notice.ok_or(None)?).await?,
                _ = pings.tick() => {
                    if self.last_heard.elapsed() > SILENCE_LIMIT {
                        return Err(None);
                    }
                    self.send(Message::Ping(Default::default())).await?;
                }
                received = self.socket.recv() => {
                    let bytes = self.accept(received).await?;
                    match bytes.map(|bytes| serde_json::from_slice(&bytes)) {
                        // If the room has gone, `notices` ends next.
                        Some(Ok(Command::Play(action))) => drop(room.send(Event::Play(id, action)).await),
                        Some(Err(cause)) => self.tell(&refused("malformed", malformed(&cause))).await?,
                        None => {}
                    }
                }
            }
        }
    }

    /// The data of a message that is within the limits.
    async fn accept(
        &mut self,
        received: Option<Result<Message, axum::Error>>,
    ) -> Result<Option<axum::body::Bytes>, Closing> {
        let message = received.ok_or(None)?.map_err(|_| {
            let message = format!("a message must be UTF-8 of at most {MAX_MESSAGE_BYTES} bytes");
            fault("unreadable", message)
        })?;
        self.last_heard = Instant::now();
        if self.rate.check().is_err() {
            self.excess += 1;
            if self.excess > MAX_EXCESS {
                return Err(Some(fault("too_fast", "too many messages")));
            }
            self.tell(&refused("too_fast", "too many messages: slow down"))
                .await?;
            return Ok(None);
        }
        match message {
            Message::Text(_) | Message::Binary(_) => Ok(Some(message.into_data())),
            Message::Ping(_) | Message::Pong(_) => Ok(None),
            Message::Close(_) => Err(None),
        }
    }

    async fn tell(&mut self, notice: &Notice) -> Result<(), Closing> {
        let text = serde_json::to_string(notice).expect("notices are plain data");
        self.send(Message::text(text)).await
    }

    async fn send(&mut self, message: Message) -> Result<(), Closing> {
        let sent = timeout(SEND_TIME, self.socket.send(message)).await;
        sent.ok().and_then(Result::ok).ok_or(None)
    }
}

/// The version is read first, since the rest of another version's hello may be anything.
fn read_hello(bytes: &[u8]) -> Result<Hello, Fault> {
    #[derive(Deserialize)]
    struct Versioned {
        version: u64,
    }
    let unreadable = |cause| fault("malformed", malformed(&cause));
    let Versioned { version } = serde_json::from_slice(bytes).map_err(unreadable)?;
    if version != u64::from(VERSION) {
        let message = format!(
            "this game speaks version {version} of the duel protocol, and the service version \
             {VERSION}: update the older one"
        );
        return Err(fault("version_mismatch", message));
    }
    serde_json::from_slice(bytes).map_err(unreadable)
}

fn malformed(cause: &serde_json::Error) -> String {
    let cause: String = printable(&cause.to_string()).chars().take(200).collect();
    format!("that is not a message of the duel protocol: {cause}")
}

async fn enter(
    app: &App,
    visitor: Visitor,
    hello: Hello,
    outbox: Outbox,
) -> Result<Sender<Event>, Fault> {
    let name = match &visitor.user {
        Some(user) => user.name.clone(),
        None => guest_name(hello.name.as_deref()),
    };
    // A host that sent covered storage locations can read them.
    let plays_covered = hello.covered || matches!(hello.request, Request::Host { .. });
    let who = |key| Entrant {
        name,
        account: visitor.user.map(|user| user.id),
        computer: hello.computer,
        plays_covered,
        key,
    };
    let new_key = random_hex::<16>;
    let find = |code: &str| app.duels.find(code).ok_or_else(no_such_room);
    let (event, room) = match hello.request {
        Request::Host { mode, map } => (
            Event::Join(who(new_key()), outbox),
            rooms::open(app, visitor.client, mode, map).await?,
        ),
        Request::Join { code } => (Event::Join(who(new_key()), outbox), find(&code)?),
        Request::Rejoin { code, key } => (Event::Rejoin(who(key), outbox), find(&code)?),
    };
    room.send(event).await.map_err(|_| no_such_room())?;
    Ok(room)
}

fn guest_name(given: Option<&str>) -> String {
    let name = printable(given.unwrap_or_default());
    match name.trim() {
        "" => "Guest".to_owned(),
        name => name.chars().take(MAX_NAME_CHARS).collect(),
    }
}
