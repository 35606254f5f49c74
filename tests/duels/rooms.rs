//! What the service refuses, and that a room survives it.

use serde_json::{Value, json};
use sokoban_testkit::Server;
use tungstenite::Message;

use crate::peer::{Peer, step};
use crate::service;

#[test]
fn bad_moves_and_messages_are_refused_and_harm_no_room() {
    let server = service();
    let ([mut opener, mut other], _) = Peer::pair(&server);

    other.send(step("right"));
    other.hears("refused", "not_your_turn");
    let wall = |x: i64, y: i64| json!({"type": "play", "move": "wall", "x": x, "y": y});
    for (message, code) in [
        (step("left"), "blocked"),
        (wall(2, 3), "not_empty_floor"),
        (wall(255, 255), "not_empty_floor"),
        (json!({"type": "play", "move": "undo"}), "nothing_to_undo"),
        (json!({"type": "play", "move": "reset"}), "wrong_mode"),
        (wall(-1, 1 << 40), "malformed"),
        (step("\x1b[2J"), "malformed"),
        (
            json!({"type": "host", "version": 1, "mode": "race"}),
            "malformed",
        ),
        (json!([]), "malformed"),
    ] {
        opener.send(message);
        opener.hears("refused", code);
    }
    for message in [
        Message::text(""),
        Message::text("[".repeat(4000)),
        Message::binary(vec![0xff; 9]),
    ] {
        opener.0.send(message).unwrap();
        opener.hears("refused", "malformed");
    }

    let mut players = [opener, other];
    let mut state = json!(null);
    for turn in 0..6 {
        players[turn % 2].send(step("right"));
        state = players[0].next();
        assert_eq!(players[1].next(), state);
    }
    let draw = json!({"name": "over", "winner": null, "cause": "stored"});
    assert_eq!(state["state"]["phase"], draw);
}

#[test]
fn a_seat_outlasts_an_oversized_message_and_needs_its_key() {
    let server = service();
    let ([mut opener, mut other], [welcome, _]) = Peer::pair(&server);
    let (code, key) = (&welcome["code"], &welcome["key"]);
    let seat = usize::from(welcome["seat"] == "right");

    opener.send("x".repeat(5000));
    assert!(other.next()["players"][seat]["rejoin_ms"].is_u64());
    Peer::says(&server, json!({"type": "join", "version": 1, "code": code}))
        .hears("error", "room_full");
    let rejoin = |key: &Value| json!({"type": "rejoin", "version": 1, "code": code, "key": key});
    Peer::says(&server, rejoin(&json!(""))).hears("error", "wrong_key");

    let mut back = Peer::says(&server, rejoin(key));
    assert_eq!(back.next(), welcome);
    assert!(other.next()["players"][seat]["rejoin_ms"].is_null());
    back.send(step("right"));
    assert_eq!(other.next()["state"]["sides"][seat]["pushes"], 1);
}

#[test]
fn a_flood_is_refused_and_then_cut_off() {
    let server = service();
    let ([mut opener, mut other], _) = Peer::pair(&server);
    for _ in 0..2000 {
        // The service may hang up before the last one.
        let _ = other.0.send(Message::text(step("right").to_string()));
    }
    let mut refusals = Vec::new();
    while refusals.last().is_none_or(|(kind, _)| kind != "error") {
        let notice = other.next();
        refusals.push((notice["type"].clone(), notice["code"].clone()));
    }
    assert!(refusals.contains(&(json!("refused"), json!("too_fast"))));
    assert_eq!(refusals.last().unwrap().1, "too_fast");
    assert_eq!(opener.next()["state"]["phase"]["name"], "turn");
}

#[test]
fn one_address_can_open_only_so_many_rooms() {
    let server = service();
    let host = || {
        Peer::says(
            &server,
            json!({"type": "host", "version": 1, "mode": "race"}),
        )
    };
    for _ in 0..32 {
        assert_eq!(host().next()["type"], "welcome");
    }
    host().hears("error", "too_many_rooms");
}

#[test]
fn names_and_titles_are_made_short_and_printable() {
    let server = service();
    let text = format!("\x1b[2J{}", "x".repeat(500));
    let map = json!({"title": text, "grid": "PXO"});
    let mut host = Peer::says(
        &server,
        json!({"type": "host", "version": 1, "mode": "race", "map": map, "name": text}),
    );
    let welcome = host.next();
    let _guest = Peer::says(
        &server,
        json!({"type": "join", "version": 1, "code": welcome["code"]}),
    );
    for shown in [&welcome["map"]["title"], &host.next()["players"][0]["name"]] {
        let shown = shown.as_str().unwrap();
        assert!(shown.ends_with('x') && shown.len() < 50 && !shown.contains('\x1b'));
    }
}

#[test]
fn all_addresses_together_can_open_256_rooms() {
    let server = Server::start(env!("CARGO_BIN_EXE_sokoban-server"));
    let hello = json!({"type": "host", "version": 1, "mode": "race", "map": {"grid": "PXO"}});
    for _ in 0..256 {
        assert_eq!(Peer::says(&server, &hello).next()["type"], "welcome");
    }
    Peer::says(&server, hello).hears("error", "too_many_rooms");
}

#[test]
fn a_message_may_have_4096_bytes() {
    let server = service();
    let hello = json!({"type": "host", "version": 1, "mode": "race"}).to_string();
    assert_eq!(
        Peer::says(&server, format!("{hello:4096}")).next()["type"],
        "welcome"
    );
    Peer::says(&server, format!("{hello:4097}")).hears("error", "unreadable");
}

#[test]
fn silent_sockets_are_limited_and_dropped_and_stop_no_duel() {
    let server = service();
    let ([mut opener, mut other], _) = Peer::pair(&server);
    let silent: Vec<_> = (2..128).map(|_| Peer::connect(&server).unwrap()).collect();
    assert_eq!(Peer::connect(&server).err(), Some(503));
    opener.send(step("right"));
    assert_eq!(other.next()["state"]["phase"]["number"], 2);
    for mut peer in silent {
        peer.hears("error", "timeout");
    }
}
