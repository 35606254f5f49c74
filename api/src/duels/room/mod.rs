//! Two seats and a duel. A room is told the time, and touches no socket.

#[cfg(test)]
mod tests;

use std::time::{Duration, Instant};

use sokoban_duel::protocol::{Notice, Player, REJOIN_TIME, VERSION};
use sokoban_duel::{Duel, DuelMap, Mode, Move, Refusal, Seat};
use tokio::sync::mpsc::Sender;

use super::{error, refused};

/// A room closes after this long without an opponent, or without a move.
const IDLE_TIME: Duration = Duration::from_secs(10 * 60);
const LONGEST_WAIT: Duration = Duration::from_secs(1);

/// Sends notices to one connection. Dropping it closes the connection.
pub(super) struct Outbox {
    pub(super) id: u64,
    pub(super) sender: Sender<Notice>,
}

pub(super) struct Entrant {
    pub(super) name: String,
    pub(super) account: Option<i64>,
    pub(super) computer: bool,
    /// Whether their game reads a map's covered storage locations.
    pub(super) plays_covered: bool,
    /// The secret of the seat: a fresh one, or to rejoin the one given before.
    pub(super) key: String,
}

pub(super) enum Event {
    Join(Entrant, Outbox),
    Rejoin(Entrant, Outbox),
    Play(u64, Move),
    Left(u64),
}

struct Occupant {
    who: Entrant,
    /// The connection, or when it was lost.
    outbox: Result<Outbox, Instant>,
}

pub(super) struct Room {
    code: String,
    map: DuelMap,
    mode: Mode,
    opener: Seat,
    seats: [Option<Occupant>; 2],
    /// It starts when both players are connected.
    duel: Option<Duel>,
    now: Instant,
    last_activity: Instant,
    ended_at: Option<Instant>,
    has_changed: bool,
    is_closed: bool,
}

impl Room {
    /// The first to join is the host, on the left.
    pub(super) fn new(code: String, map: DuelMap, mode: Mode, opener: Seat, now: Instant) -> Self {
        Self {
            code,
            map,
            mode,
            opener,
            seats: [None, None],
            duel: None,
            now,
            last_activity: now,
            ended_at: None,
            has_changed: false,
            is_closed: false,
        }
    }

    pub(super) fn is_closed(&self) -> bool {
        self.is_closed
    }

    /// How long the room can go without [`Room::advance`].
    pub(super) fn next_tick(&self) -> Duration {
        let running = self.duel.as_ref().filter(|_| self.ended_at.is_none());
        running.map_or(LONGEST_WAIT, |duel| duel.state().clock.min(LONGEST_WAIT))
    }

    /// Runs the clocks to `now` and then takes the event. It may run the referee. When the duel
    /// ends, this gives the win to record, if there is one.
    pub(super) fn advance(&mut self, now: Instant, event: Option<Event>) -> Option<(i64, Mode)> {
        self.run_clocks(now.max(self.now));
        match event {
            _ if self.is_closed => {}
            Some(Event::Join(who, outbox) | Event::Rejoin(who, outbox))
                if self.map.is_covered() && !who.plays_covered =>
            {
                let message = "this duel's map starts with a box or the player on a storage \
                               location, which this game cannot play: install a newer release";
                drop(outbox.sender.try_send(error("version_mismatch", message)));
            }
            Some(Event::Join(who, outbox)) => self.join(who, outbox),
            Some(Event::Rejoin(who, outbox)) => self.rejoin(&who, outbox),
            Some(Event::Play(id, action)) => self.play(id, action),
            Some(Event::Left(id)) => self.seat_of(id).into_iter().for_each(|s| self.hang_up(s)),
            None => {}
        }
        let ending = self.duel.as_ref()?.state().ending()?;
        if self.ended_at.is_some() {
            return None;
        }
        self.ended_at = Some(self.now);
        self.has_changed = true;
        let winner = &self.seats[ending.winner?].as_ref()?.who;
        let loser = &self.seats[ending.winner?.other()].as_ref()?.who;
        let counts = !winner.computer && winner.account != loser.account;
        Some((winner.account.filter(|_| counts)?, self.mode))
    }

    /// Tells both players how things stand, if anything has changed.
    pub(super) fn publish(&mut self) {
        if let (true, Some(duel), [Some(left), Some(right)]) = (
            std::mem::take(&mut self.has_changed),
            &self.duel,
            &self.seats,
        ) {
            let notice = Notice::State {
                players: [left, right].map(|occupant| occupant.player(self.now)),
                state: Box::new(duel.state().clone()),
            };
            for seat in Seat::BOTH {
                self.tell(seat, notice.clone());
                if self.ended_at.is_some() {
                    self.hang_up(seat);
                }
            }
        }
    }

    pub(super) fn close(&mut self, notice: &Notice) {
        for seat in Seat::BOTH {
            self.tell(seat, notice.clone());
            self.hang_up(seat);
        }
        self.is_closed = true;
    }

    fn run_clocks(&mut self, now: Instant) {
        let time = now - std::mem::replace(&mut self.now, now);
        if let Some(ended_at) = self.ended_at {
            // It stays so that a player who dropped can still learn the result.
            self.is_closed |= now - ended_at >= REJOIN_TIME;
            return;
        }
        let away = Seat::BOTH.into_iter().filter_map(|seat| {
            let since = *self.seats[seat].as_ref()?.outbox.as_ref().err()?;
            (now - since >= REJOIN_TIME).then_some((since, seat))
        });
        let gone = away.min_by_key(|&(since, _)| since).map(|(_, seat)| seat);
        if let Some(duel) = &mut self.duel {
            let phase = duel.state().phase;
            duel.pass_time(time);
            gone.into_iter().for_each(|seat| duel.forfeit(seat));
            self.has_changed |= duel.state().phase != phase;
            if duel.state().ending().is_some() {
                return;
            }
        }
        if gone.is_some() {
            self.close(&abandoned());
        } else if now - self.last_activity >= IDLE_TIME {
            self.close(&error(
                "expired",
                "the room was idle for ten minutes and has closed",
            ));
        }
    }

    fn join(&mut self, who: Entrant, outbox: Outbox) {
        let Some(seat) = Seat::BOTH.into_iter().find(|&s| self.seats[s].is_none()) else {
            let message = "that duel already has two players. Ask the host for a new code";
            return drop(outbox.sender.try_send(error("room_full", message)));
        };
        self.seats[seat] = Some(Occupant {
            who,
            outbox: Err(self.now),
        });
        self.connect(seat, outbox);
    }

    fn rejoin(&mut self, who: &Entrant, outbox: Outbox) {
        let holds_key = |&seat: &Seat| {
            self.seats[seat]
                .as_ref()
                .is_some_and(|o| o.who.key == who.key)
        };
        let Some(seat) = Seat::BOTH.into_iter().find(holds_key) else {
            let message = "that key belongs to no seat of this duel";
            return drop(outbox.sender.try_send(error("wrong_key", message)));
        };
        self.tell(
            seat,
            error("replaced", "this seat was taken over by another connection"),
        );
        if let Some(occupant) = &mut self.seats[seat] {
            occupant.who.computer |= who.computer;
        }
        self.connect(seat, outbox);
    }

    fn connect(&mut self, seat: Seat, outbox: Outbox) {
        let Some(occupant) = &mut self.seats[seat] else {
            return;
        };
        occupant.outbox = Ok(outbox);
        let welcome = Notice::Welcome {
            version: VERSION,
            code: self.code.clone(),
            key: occupant.who.key.clone(),
            seat,
            mode: self.mode,
            map: (&self.map).into(),
        };
        self.tell(seat, welcome);
        self.has_changed = true;
        if self.duel.is_none() && Seat::BOTH.iter().all(|&seat| self.outbox(seat).is_some()) {
            self.duel = Some(Duel::new(&self.map, self.mode, self.opener));
            self.last_activity = self.now;
        }
    }

    fn play(&mut self, id: u64, action: Move) {
        let Some(seat) = self.seat_of(id) else {
            return;
        };
        let played = match &mut self.duel {
            Some(duel) => duel.play(seat, action),
            None if action == Move::Resign => return self.close(&abandoned()),
            None => Err(Refusal::NotStarted),
        };
        match played {
            Ok(()) => (self.has_changed, self.last_activity) = (true, self.now),
            Err(refusal) => self.tell(seat, refused(refusal.code(), refusal)),
        }
    }

    fn outbox(&self, seat: Seat) -> Option<&Outbox> {
        self.seats[seat].as_ref()?.outbox.as_ref().ok()
    }

    fn seat_of(&self, id: u64) -> Option<Seat> {
        let has_line = |&seat: &Seat| self.outbox(seat).is_some_and(|outbox| outbox.id == id);
        Seat::BOTH.into_iter().find(has_line)
    }

    /// A player who does not keep up is dropped, and can rejoin.
    fn tell(&mut self, seat: Seat, notice: Notice) {
        if self
            .outbox(seat)
            .is_some_and(|outbox| outbox.sender.try_send(notice).is_err())
        {
            self.hang_up(seat);
        }
    }

    fn hang_up(&mut self, seat: Seat) {
        if let Some(occupant) = self.seats[seat].as_mut().filter(|o| o.outbox.is_ok()) {
            occupant.outbox = Err(self.now);
            self.has_changed = true;
        }
    }
}

impl Occupant {
    fn player(&self, now: Instant) -> Player {
        let left = |&since: &Instant| REJOIN_TIME.saturating_sub(now - since).as_millis() as u32;
        let mut player = Player::default();
        player.name = self.who.name.clone();
        player.logged_in = self.who.account.is_some();
        player.computer = self.who.computer;
        player.rejoin_ms = self.outbox.as_ref().err().map(left);
        player
    }
}

fn abandoned() -> Notice {
    error("abandoned", "a player left before the duel began")
}
