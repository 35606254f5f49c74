//! A conversation, a message a line. A player's messages go to the rules, as in the service, and
//! the service's go to the computer, as in the game. A line that is a number passes so many seconds,
//! and one that starts with a space comes from the right seat.

use std::cell::Cell;
use std::fmt::Debug;
use std::time::Duration;

use serde::Serialize;
use serde::de::DeserializeOwned;
use sokoban_duel::protocol::{Command, Hello, Notice, Request};
use sokoban_duel::{Computer, Duel, DuelMap, Mode, Move, Outlook, Seat, State, Strength};

use crate::assert_printable;

pub(crate) fn check(input: &[u8]) -> bool {
    let (mut duel, mut welcome) = (None, None);
    let mut has_played = false;
    for line in String::from_utf8_lossy(input).lines() {
        if let Some(hello) = message::<Hello>(line) {
            duel = host(hello).or(duel);
        }
        if let Some(duel) = &mut duel {
            if let Some(Command::Play(action)) = message(line) {
                play(duel, Seat::BOTH[usize::from(line.starts_with(' '))], action);
                has_played = true;
            } else if let Ok(seconds) = line.parse() {
                duel.pass_time(Duration::from_secs(seconds));
            }
        }
        match (message(line), &welcome) {
            (Some(Notice::Welcome { map, seat, .. }), _) => {
                let map = DuelMap::trusted(&map.title, &map.grid);
                welcome = map.ok().map(|map| (map, seat));
            }
            (Some(Notice::State { state, .. }), Some((map, seat))) => {
                answer(map, &state, *seat);
                has_played = true;
            }
            _ => {}
        }
    }
    if let Some(duel) = duel {
        let sent = serde_json::to_string(duel.state()).unwrap();
        assert_eq!(message::<State>(&sent).as_ref(), Some(duel.state()));
    }
    has_played
}

/// What is understood can be sent on unchanged.
fn message<T: Serialize + DeserializeOwned + PartialEq + Debug>(line: &str) -> Option<T> {
    let message: T = serde_json::from_str(line).ok()?;
    let sent = serde_json::to_string(&message).unwrap();
    assert_eq!(serde_json::from_str::<T>(&sent).unwrap(), message);
    Some(message)
}

fn host(hello: Hello) -> Option<Duel> {
    let Request::Host { mode, map } = hello.request else {
        return None;
    };
    let map = map?;
    let map = DuelMap::from_xop(&map.title, &map.grid);
    let map = map.ok()?;
    assert_printable(map.title());
    let received = DuelMap::trusted(map.title(), map.grid()).unwrap();
    assert_eq!(received.level(), map.level());
    Some(Duel::new(&map, mode, Seat::Left))
}

fn play(duel: &mut Duel, seat: Seat, action: Move) {
    let before = duel.state().clone();
    if duel.play(seat, action).is_err() {
        assert_eq!(duel.state(), &before, "a refused move changes nothing");
        return;
    }
    assert!(before.ending().is_none());
    let state = duel.state();
    for side in &state.sides {
        let game = duel.map().game(&side.position).unwrap();
        assert_eq!(game.boxes().len(), duel.map().level().boxes().len());
        if state.mode == Mode::Walls {
            assert_eq!(game.is_won(), side.outlook.pushes() == Some(0));
        }
    }
    if let Move::Wall(_) = action {
        let outlook = state.sides[seat.other()].outlook;
        assert!(matches!(outlook, Outlook::Winnable { .. }), "a wall traps");
    }
}

/// The state need not be one that the rules could reach.
fn answer(map: &DuelMap, state: &State, seat: Seat) {
    let looks = Cell::new(0);
    let must_answer = || looks.replace(looks.get() + 1) > 8;
    let plan = Computer::new(map, Strength::Hard, 0).plan(state, seat, &must_answer);
    assert!(plan.is_empty() || state.may_move(seat).is_ok());
}
