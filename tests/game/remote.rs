//! Playing maps from the real service.

use std::net::TcpListener;

use sokoban_client::{Client, NewMap};
use sokoban_testkit::Server;

use crate::*;

fn server() -> Server {
    Server::start(env!("CARGO_BIN_EXE_sokoban-server"))
}

#[test]
fn an_uploaded_map_is_won_by_its_id() {
    let server = server();
    let mut map = NewMap::new(CORRIDOR);
    map.title = Some("Short haul".to_owned());
    let stored = Client::new(server.url()).unwrap().upload(&map).unwrap();
    let id = stored.id.to_string();
    let home = Home::with_map("");

    let command = home.game(&["--remote", &id, "--server", server.url()]);
    let mut pty = Pty::spawn(&command, 80, 24);
    pty.wait_for("Short haul");
    pty.wait_for("#  PX O  #");
    pty.send([RIGHT, RIGHT].concat());
    assert_eq!(pty.wait_for_exit().code(), Some(0));

    let mut command = home.game(&["--remote", &id]);
    command.env("SOKOBAN_SERVER", server.url());
    let output = run_with_keys(command, &[RIGHT, RIGHT].concat());
    assert_eq!(output.status.code(), Some(0));
}

#[test]
fn every_play_is_counted_and_so_is_a_win() {
    let server = server();
    let client = Client::new(server.url()).unwrap();
    let id = client.upload(&NewMap::new(CORRIDOR)).unwrap().id;
    let home = Home::with_map("");
    for (keys, code) in [("q".to_owned(), 2), ([RIGHT, RIGHT].concat(), 0)] {
        let command = home.game(&["--remote", &id.to_string(), "--server", server.url()]);
        assert_eq!(run_with_keys(command, &keys).status.code(), Some(code));
    }
    // The reports outlive the game.
    let counts = || {
        std::thread::sleep(std::time::Duration::from_millis(20));
        let plays = client.map(id).unwrap().plays.unwrap();
        (plays.begun, plays.won)
    };
    assert!((0..1500).any(|_| counts() == (2, 1)), "{:?}", counts());
}

#[test]
fn an_unknown_id_and_a_stopped_service_are_told_apart() {
    let mut server = server();
    let url = server.url().to_owned();
    let home = Home::with_map("");
    let game = || home.game(&["--remote", "99", "--server", &url]);
    assert_fails(game(), "map 99 was not found");
    server.kill();
    assert_fails(game(), "cannot reach the service");
}

#[test]
fn a_silent_service_is_waited_for_aloud_and_then_called_slow() {
    let silent = TcpListener::bind("127.0.0.1:0").unwrap();
    let url = format!("http://{}", silent.local_addr().unwrap());
    let home = Home::with_map("");
    let mut pty = Pty::spawn(&home.game(&["--remote", "1", "--server", &url]), 200, 24);
    pty.wait_for("Waiting for map 1");
    pty.wait_for("too slow");
    assert_eq!(pty.wait_for_exit().code(), Some(84));
}
