//! The ways in which getting a seat fails.

use std::net::{SocketAddr, TcpListener};
use std::process::Stdio;
use std::thread::{self, JoinHandle};

use serde_json::{Value, json};
use tungstenite::Message;

use crate::peer::Peer;
use crate::{Home, service};

#[track_caller]
fn fails(args: &str, cause: &str) {
    fails_in(&Home::new(), args, cause);
}

#[track_caller]
pub(crate) fn fails_in(home: &Home, args: &str, cause: &str) {
    let output = home.game(args).stdin(Stdio::null()).output().unwrap();
    let message = String::from_utf8_lossy(&output.stderr);
    assert_eq!(output.status.code(), Some(84), "{message}");
    assert!(message.contains(cause), "{message}");
}

#[test]
fn the_service_says_what_is_wrong_with_a_hello() {
    let server = service();
    let host = |grid| json!({"type": "host", "version": 1, "mode": "walls", "map": {"grid": grid}});
    for (hello, code) in [
        (json!({"version": 2, "anything": []}), "version_mismatch"),
        (json!({"type": "join", "code": "22222"}), "malformed"),
        (
            json!({"type": "host", "version": 1, "mode": "chess"}),
            "malformed",
        ),
        (
            json!({"type": "join", "version": 1, "code": "nope"}),
            "unknown_code",
        ),
        (host("OPX"), "unfit_map"),
        (host("?"), "unfit_map"),
    ] {
        Peer::says(&server, hello).hears("error", code);
    }
}

#[test]
fn the_game_names_a_wrong_code_and_a_missing_service() {
    let mut server = service();
    let join = format!("--join NOPE --computer easy --server {}", server.url());
    fails(&join, "no duel has that code");
    fails(&format!("{join}/elsewhere"), "404");
    server.kill();
    fails(&join, "cannot reach the service");
}

/// A mock that answers one hello.
pub(crate) fn service_that_answers(answer: Value) -> (SocketAddr, JoinHandle<()>) {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = listener.local_addr().unwrap();
    let mock = thread::spawn(move || {
        let mut socket = tungstenite::accept(listener.accept().unwrap().0).unwrap();
        socket.read().unwrap();
        socket.send(Message::text(answer.to_string())).unwrap();
        let _ = socket.read();
    });
    (address, mock)
}

#[test]
fn the_game_names_a_service_of_another_version() {
    let (address, mock) = service_that_answers(json!({
        "type": "welcome", "version": 2, "code": "A", "key": "k", "seat": "right",
        "mode": "race", "map": {"grid": "PXO"},
    }));
    fails(
        &format!("--join A --computer easy --server {address}"),
        "version 2",
    );
    mock.join().unwrap();
}

#[test]
fn mistaken_flags_are_named() {
    fails("--duel chess", "possible values: race, walls");
    fails("--computer hard", "--duel race");
    fails("room --host", "--duel race");
    fails("--join A --host", "cannot be used with");
    fails("--duel race --duel-map nowhere", "nowhere");
    fails("--duel race", "needs a terminal");
}
