//! Leaderboards, the assisted mark and hidden solutions.

use serde_json::json;
use sokoban_testkit::Server;

use crate::mock::{Mock, reply, stored_map};
use crate::user::{Run, User};

const SERVER: &str = env!("CARGO_BIN_EXE_sokoban-server");

fn registered(server: &Server, name: &str) -> impl Fn(&[&str]) -> Run + use<> {
    let (user, url) = (User::new(), server.url().to_owned());
    let register = ["register", name, "--server", &url];
    user.run_with_input(&register, "long enough\n").exits(0);
    move |args| user.run(&[args, &["--server", &url]].concat())
}

#[test]
fn the_mark_survives_every_way_that_a_solution_travels() {
    let server = Server::start_with(SERVER, &["--workers", "0"]);
    let player = registered(&server, "player");
    player(&["upload", "corridor", "--wait", "0"]).exits(0);
    player(&["submit", "1", "RR", "--assisted"]).prints("New record (assisted)");
    player(&["solutions", "--remote", "--out", "remote.sok"]).exits(0);
    player(&["solutions", "--import", "remote.sok"]).exits(0);
    player(&["solutions", "--out", "local.sok"]).exits(0);
    player(&["submit", "local.sok"]).prints("Assisted win");
    player(&["submit", "1", "local.sok"]).prints("Assisted win");
    player(&["leaderboard", "1"]).prints("2  yes\n");
    player(&["leaderboard"]).prints("1 of 1\n");
    player(&["leaderboard", "--unassisted"])
        .exits(0)
        .warns("no record counts");

    player(&["submit", "1", "RlrR"]).prints("New record: ");
    player(&["solutions", "--remote", "--out", "remote.sok"]).exits(0);
    player(&["submit", "remote.sok", "--assisted"]).prints("Assisted win");
    assert_eq!(
        player(&["leaderboard", "1", "--unassisted", "--json"]).json()["moves"],
        4
    );
}

#[test]
fn a_time_is_local_unless_it_has_a_zone() {
    for (given, sent) in [
        ("2999-01-05 18:00", "2999-01-05T16:00:00Z"),
        ("2999-01-05T18:00:30-01:00", "2999-01-05T19:00:30Z"),
    ] {
        let mock = Mock::replying(&[reply("200 OK", stored_map())]);
        let user = User::new();
        let mut hide = user.command(&[
            "hide-solutions",
            "1",
            "--until",
            given,
            "--server",
            &mock.url,
        ]);
        Run::of(hide.env("TZ", "EET-2")).exits(0).prints(sent);
        assert!(mock.requests.recv().unwrap().contains(sent));
    }
    let mock = Mock::replying(&[]);
    for (given, cause) in [
        ("friday", "give a time such as"),
        ("2001-01-05 18:00", "has passed"),
    ] {
        let hide = [
            "hide-solutions",
            "1",
            "--until",
            given,
            "--server",
            &mock.url,
        ];
        User::new().run(&hide).fails_with(cause);
    }
}

#[test]
fn an_older_service_is_named_as_the_cause() {
    let line = json!({"rank": 1, "user": "player", "pushes": 2, "moves": 2});
    for (args, answer) in [
        (
            &["leaderboard", "--unassisted"][..],
            reply("200 OK", json!({"items": [line]})),
        ),
        (
            &["hide-solutions", "1", "--until", "2999-01-05 18:00"],
            reply("400 Bad Request", json!({"code": "bad_request"})),
        ),
    ] {
        let mock = Mock::replying(&[answer]);
        User::new()
            .run(&[args, &["--server", &mock.url]].concat())
            .fails_with("too old");
    }
}
