//! A seat in a duel, held through lost connections by a thread of its own.

use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender, SyncSender, TryRecvError};
use std::sync::{Arc, OnceLock};
use std::thread;
use std::time::{Duration, Instant};

use sokoban_duel::protocol::{Command, Hello, Notice, Player, REJOIN_TIME, Request, VERSION};
use sokoban_duel::{DuelMap, Mode, Move, Seat, State};

use super::socket::Socket;
use super::ticket::Ticket;
use crate::{Client, Error};

const RETRY_PAUSE: Duration = Duration::from_millis(500);
/// How long dropping a link waits for its last move to leave.
const FLUSH_TIME: Duration = Duration::from_secs(1);
const EVENT_BACKLOG: usize = 1024;

/// Where the service has seated a player.
#[derive(Clone, Debug)]
#[non_exhaustive]
#[allow(missing_docs)]
pub struct DuelSeat {
    /// What the opponent joins with.
    pub code: String,
    pub seat: Seat,
    pub mode: Mode,
    pub map: DuelMap,
}

/// What happened in a duel.
#[derive(Debug)]
#[non_exhaustive]
pub enum DuelEvent {
    /// The duel has started or changed. Both positions belong on the map.
    State([Player; 2], Box<State>),
    /// A move was refused, for this reason.
    Refused(String),
    /// The connection is lost, and moves are dropped until it is back.
    Dropped,
    /// The seat is taken again.
    Rejoined,
    /// The link has ended before the duel.
    Failed(Error),
}

/// A connection to a duel. Dropping it leaves the seat without resigning.
#[derive(Debug)]
pub struct DuelLink {
    seat: DuelSeat,
    join_command: String,
    moves: Option<Sender<Move>>,
    events: Receiver<DuelEvent>,
    on_event: Arc<OnceLock<fn()>>,
}

impl Client {
    /// Takes a seat. Joining a room in which an earlier game of this user has left a seat returns
    /// to that seat. `name` stands for a player who is not logged in.
    pub fn duel(&self, request: Request, name: &str, computer: bool) -> Result<DuelLink, Error> {
        let hello = |request| {
            let mut hello = Hello::new(request);
            (hello.name, hello.computer) = (Some(name.to_owned()), computer);
            hello.covered = true;
            hello
        };
        let mut seated = None;
        if let Request::Join { code } = &request
            && let Some((ticket, key)) = Ticket::find(&self.cache, code)
        {
            let code = code.clone();
            match take_seat(self, &hello(Request::Rejoin { code, key })) {
                Err(Error::Duel { .. }) => ticket.discard(),
                other => seated = Some(other?),
            }
        }
        let (socket, seat, key) = seated.map_or_else(|| take_seat(self, &hello(request)), Ok)?;

        let (moves, moves_to_send) = mpsc::channel();
        let (event_sender, events) = mpsc::sync_channel(EVENT_BACKLOG);
        let ticket = Ticket::save(&self.cache, &seat.code, seat.seat, &key);
        let code = seat.code.clone();
        let on_event = Arc::<OnceLock<fn()>>::default();
        let connection = Connection {
            on_event: on_event.clone(),
            client: self.clone(),
            rejoin: hello(Request::Rejoin { code, key }),
            map: seat.map.clone(),
            moves_to_send,
            event_sender,
        };
        thread::spawn(move || connection.run(socket, ticket));
        Ok(DuelLink {
            join_command: self.game_command(format_args!("--join {}", seat.code)),
            seat,
            moves: Some(moves),
            events,
            on_event,
        })
    }
}

impl DuelLink {
    /// The room, the seat and the map.
    pub fn seat(&self) -> &DuelSeat {
        &self.seat
    }

    /// The shell command that joins this duel, on this service.
    pub fn join_command(&self) -> &str {
        &self.join_command
    }

    /// Sends a move. Its result comes as an event.
    pub fn play(&self, action: Move) {
        // This fails only once the thread has ended, which its last event reports.
        let _ = self.moves.as_ref().map(|moves| moves.send(action));
    }

    /// Has the link's thread call `notify` after each later event, so that nobody needs to
    /// [`poll`](Self::poll) in between. Only the first call counts.
    pub fn on_event(&self, notify: fn()) {
        let _ = self.on_event.set(notify);
    }

    /// The next event, if one is waiting.
    pub fn poll(&self) -> Option<DuelEvent> {
        self.events.try_recv().ok()
    }
}

impl Drop for DuelLink {
    fn drop(&mut self) {
        self.moves = None;
        let deadline = Instant::now() + FLUSH_TIME;
        while let Some(left) = deadline.checked_duration_since(Instant::now())
            && self.events.recv_timeout(left).is_ok()
        {}
    }
}

fn take_seat(client: &Client, hello: &Hello) -> Result<(Socket, DuelSeat, String), Error> {
    // A service of release 0.1.0 ignores the list, and would refuse or play another board.
    let hosts_covered = matches!(
        &hello.request,
        Request::Host { map: Some(map), .. } if !map.covered_storages.is_empty()
    );
    let too_old = "the service cannot hold a duel in which a box or the player starts on a storage \
                   location: update it, or choose another map";
    let mut socket = Socket::open(client)?;
    socket.send(hello)?;
    match socket.answer()? {
        Notice::Welcome { map, .. } if hosts_covered && map.covered_storages.is_empty() => {
            Err(Error::Duel {
                code: "version_mismatch".to_owned(),
                message: too_old.to_owned(),
            })
        }
        Notice::Error { code, message } if hosts_covered && code == "unfit_map" => {
            let message = format!("{message}. Perhaps {too_old}");
            Err(Error::Duel { code, message })
        }
        Notice::Welcome {
            version: VERSION,
            code,
            key,
            seat,
            mode,
            map,
        } => {
            let map = map
                .trusted()
                .map_err(|error| client.not_sokoban(&format!("its duel map is unfit: {error}")))?;
            let seat = DuelSeat {
                code,
                seat,
                mode,
                map,
            };
            Ok((socket, seat, key))
        }
        Notice::Welcome { version, .. } => Err(Error::Duel {
            code: "version_mismatch".to_owned(),
            message: format!(
                "the service speaks version {version} of the duel protocol, and this game \
                 version {VERSION}: update the older one"
            ),
        }),
        Notice::Error { code, message } => Err(Error::Duel { code, message }),
        _ => Err(client.not_sokoban("it did not answer the duel's handshake")),
    }
}

/// The background thread's side of a [`DuelLink`].
struct Connection {
    client: Client,
    rejoin: Hello,
    map: DuelMap,
    moves_to_send: Receiver<Move>,
    event_sender: SyncSender<DuelEvent>,
    on_event: Arc<OnceLock<fn()>>,
}

enum End {
    DuelOver,
    PlayerLeft,
}

impl Connection {
    fn run(self, socket: Socket, ticket: Option<Ticket>) {
        let end = self.hold_seat(socket);
        if let Some(ticket) = ticket.filter(|_| !matches!(end, Ok(End::PlayerLeft))) {
            ticket.discard();
        }
        if let Err(error) = end {
            self.emit(DuelEvent::Failed(error));
        }
    }

    fn hold_seat(&self, mut socket: Socket) -> Result<End, Error> {
        loop {
            match self.relay(&mut socket) {
                Ok(end) => {
                    socket.close();
                    return Ok(end);
                }
                Err(error) if error.is_unavailable() => self.emit(DuelEvent::Dropped),
                Err(error) => return Err(error),
            }
            match self.reconnect()? {
                Some(fresh) => socket = fresh,
                None => return Ok(End::PlayerLeft),
            }
            self.emit(DuelEvent::Rejoined);
        }
    }

    fn relay(&self, socket: &mut Socket) -> Result<End, Error> {
        let mut on_leaving = End::PlayerLeft;
        loop {
            match self.moves_to_send.try_recv() {
                Ok(action) => {
                    socket.send(&Command::Play(action))?;
                    if action == Move::Resign {
                        on_leaving = End::DuelOver;
                    }
                    continue;
                }
                Err(TryRecvError::Disconnected) => return Ok(on_leaving),
                Err(TryRecvError::Empty) => {}
            }
            match socket.receive()? {
                Some(Notice::State { players, state }) => {
                    let mut sides = state.sides.iter();
                    if sides.any(|side| self.map.game(&side.position).is_none()) {
                        return Err(self.client.not_sokoban("it sent an impossible position"));
                    }
                    let is_over = state.ending().is_some();
                    self.emit(DuelEvent::State(players, state));
                    if is_over {
                        return Ok(End::DuelOver);
                    }
                }
                Some(Notice::Refused { message, .. }) => self.emit(DuelEvent::Refused(message)),
                Some(Notice::Error { code, message }) => return Err(Error::Duel { code, message }),
                _ => {}
            }
        }
    }

    /// `None` if the player leaves first.
    fn reconnect(&self) -> Result<Option<Socket>, Error> {
        let deadline = Instant::now() + REJOIN_TIME;
        loop {
            let retry_at = Instant::now() + RETRY_PAUSE;
            while let Some(left) = retry_at.checked_duration_since(Instant::now()) {
                if self.moves_to_send.recv_timeout(left) == Err(RecvTimeoutError::Disconnected) {
                    return Ok(None);
                }
            }
            match take_seat(&self.client, &self.rejoin) {
                Err(error) if error.is_unavailable() && Instant::now() < deadline => {}
                seated => {
                    self.moves_to_send.try_iter().for_each(drop);
                    return seated.map(|(socket, ..)| Some(socket));
                }
            }
        }
    }

    fn emit(&self, event: DuelEvent) {
        // This fails only once the link is dropped, which also closes `moves_to_send`.
        let _ = self.event_sender.send(event);
        self.on_event.get().inspect(|notify| notify());
    }
}
