//! What takes minutes on a real clock.

use sokoban_duel::{Cause, Ending, Phase, State, TURN_TIME};
use tokio::sync::mpsc::{Receiver, channel};

use super::*;

const SECOND: Duration = Duration::from_secs(1);
const HOST: u64 = 1;
const GUEST: u64 = 2;

struct Table {
    room: Room,
    wins: Vec<i64>,
}

impl Table {
    fn new() -> Self {
        let map = DuelMap::built_in().remove(0);
        let room = Room::new("CODE".into(), map, Mode::Walls, Seat::Left, Instant::now());
        let wins = Vec::new();
        Self { room, wins }
    }

    fn after(&mut self, time: Duration, event: Option<Event>) {
        let win = self.room.advance(self.room.now + time, event);
        self.wins.extend(win.map(|(account, _)| account));
        self.room.publish();
    }

    fn send(&mut self, event: Event) {
        self.after(Duration::ZERO, Some(event));
    }

    fn enter(
        &mut self,
        how: fn(Entrant, Outbox) -> Event,
        who: Entrant,
        id: u64,
    ) -> Receiver<Notice> {
        let (sender, inbox) = channel(64);
        self.send(how(who, Outbox { id, sender }));
        inbox
    }

    fn seat_both(&mut self) -> [Receiver<Notice>; 2] {
        [HOST, GUEST].map(|id| self.enter(Event::Join, user(id), id))
    }
}

fn user(id: u64) -> Entrant {
    Entrant {
        name: format!("user{id}"),
        account: Some(id as i64),
        computer: false,
        plays_covered: true,
        key: format!("key{id}"),
    }
}

fn last(inbox: &mut Receiver<Notice>) -> Notice {
    std::iter::from_fn(|| inbox.try_recv().ok()).last().unwrap()
}

fn last_state(inbox: &mut Receiver<Notice>) -> ([Player; 2], Box<State>) {
    match last(inbox) {
        Notice::State { players, state } => (players, state),
        other => panic!("{other:?}"),
    }
}

fn last_error(inbox: &mut Receiver<Notice>) -> String {
    match last(inbox) {
        Notice::Error { code, .. } => code,
        other => panic!("{other:?}"),
    }
}

#[test]
fn the_room_passes_the_turn() {
    let mut table = Table::new();
    let [_host, mut guest] = table.seat_both();
    table.after(TURN_TIME, None);
    let (seat, number) = (Seat::Right, 2);
    assert_eq!(last_state(&mut guest).1.phase, Phase::Turn { seat, number });
}

#[test]
fn a_seat_is_kept_for_a_minute_and_then_forfeited() {
    let mut table = Table::new();
    let [mut host, _guest] = table.seat_both();
    table.send(Event::Left(GUEST));
    assert_eq!(last_state(&mut host).0[Seat::Right].rejoin_ms, Some(60_000));
    table.after(REJOIN_TIME - SECOND, None);
    let _back = table.enter(Event::Rejoin, user(GUEST), 3);
    table.after(REJOIN_TIME, None);
    let (players, state) = last_state(&mut host);
    assert_eq!(
        (players[Seat::Right].rejoin_ms, state.ending()),
        (None, None)
    );

    table.send(Event::Left(3));
    table.after(REJOIN_TIME, None);
    let (winner, cause) = (Some(Seat::Left), Cause::Forfeit);
    assert_eq!(
        last_state(&mut host).1.ending(),
        Some(Ending { winner, cause })
    );
    let mut late = table.enter(Event::Rejoin, user(GUEST), 4);
    assert_eq!(
        last_state(&mut late).1.ending(),
        Some(Ending { winner, cause })
    );
    assert!(!table.room.is_closed());
    table.after(REJOIN_TIME, None);
    assert!(table.room.is_closed());
    assert_eq!(table.wins, [HOST as i64]);
}

#[test]
fn a_replaced_connection_no_longer_speaks_for_its_seat() {
    let mut table = Table::new();
    let [mut host, mut old] = table.seat_both();
    let _new = table.enter(Event::Rejoin, user(GUEST), 3);
    table.send(Event::Play(GUEST, Move::Resign));
    table.send(Event::Left(GUEST));
    assert_eq!(last_error(&mut old), "replaced");
    let (players, state) = last_state(&mut host);
    assert_eq!(
        (players[Seat::Right].rejoin_ms, state.ending()),
        (None, None)
    );
}

#[test]
fn idle_rooms_expire() {
    for players in [&[HOST][..], &[HOST, GUEST]] {
        let mut table = Table::new();
        let join = |&id: &u64| table.enter(Event::Join, user(id), id);
        let mut inboxes: Vec<_> = players.iter().map(join).collect();
        table.after(IDLE_TIME - SECOND, None);
        assert!(!table.room.is_closed());
        table.after(SECOND, None);
        assert!(table.room.is_closed());
        assert_eq!(last_error(&mut inboxes[0]), "expired");
    }
}

#[test]
fn nobody_wins_against_a_host_who_left_before_the_start() {
    let mut table = Table::new();
    let _host = table.enter(Event::Join, user(HOST), HOST);
    table.send(Event::Left(HOST));
    let mut guest = table.enter(Event::Join, user(GUEST), GUEST);
    table.after(REJOIN_TIME, None);
    assert_eq!(last_error(&mut guest), "abandoned");
    assert!(table.wins.is_empty());
}

#[test]
fn wins_by_a_program_or_against_oneself_do_not_count() {
    for (computer, account, wins) in [(false, 1, 1), (true, 1, 0), (false, 2, 0)] {
        let mut table = Table::new();
        let account = Some(account);
        let winner = Entrant {
            account,
            computer,
            ..user(HOST)
        };
        let _host = table.enter(Event::Join, winner, HOST);
        let _guest = table.enter(Event::Join, user(GUEST), GUEST);
        table.send(Event::Play(GUEST, Move::Resign));
        assert_eq!(table.wins.len(), wins);
    }
}

#[test]
fn a_player_who_stops_reading_is_dropped() {
    let mut table = Table::new();
    let [_host, mut guest] = table.seat_both();
    for _ in 0..100 {
        table.send(Event::Play(HOST, Move::Undo));
    }
    assert!(last_state(&mut guest).0[Seat::Left].rejoin_ms.is_some());
}
