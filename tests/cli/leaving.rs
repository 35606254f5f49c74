//! Invite codes, and exporting and deleting an account.

use std::fs;

use sokoban_testkit::{Pty, Server};

use crate::user::User;

const SERVER: &str = env!("CARGO_BIN_EXE_sokoban-server");
const PASSWORD: &str = "long enough\n";

#[test]
fn a_script_joins_exports_and_leaves() {
    let server = Server::start_with(SERVER, &["--invite-code", "room12", "--workers", "0"]);
    let user = User::new();
    let run = |args: &[&str], input| {
        user.run_with_input(&[args, &["--server", server.url()]].concat(), input)
    };
    run(&["register", "pupil"], PASSWORD).fails_with("add --invite CODE");
    run(&["register", "pupil", "--invite", "hall"], PASSWORD).fails_with("[wrong_invite]");
    run(&["register", "pupil", "--invite", "room12"], PASSWORD).exits(0);
    let title = "Dock \u{9B}2J\u{202E}";
    run(&["upload", "corridor", "--title", title, "--wait", "0"], "").exits(0);

    let export = run(&["account", "export"], "");
    assert_eq!(
        export.leaves_the_terminal_alone().json()["maps"][0]["title"],
        title
    );
    run(&["account", "export", "--out", "mine.json"], "").exits(0);
    let saved = fs::read(user.path("mine.json")).unwrap();
    assert_eq!(
        serde_json::from_slice::<serde_json::Value>(&saved).unwrap(),
        export.json()
    );

    run(&["account", "delete"], "").fails_with("--maps keep or --maps delete");
    run(&["account", "delete", "--maps", "delete"], "another one\n").fails_with("[wrong_password]");
    run(&["account", "delete", "--maps", "delete"], PASSWORD).exits(0);
    run(&["download", "1"], "").fails_with("no map with that id");
    run(&["logout"], "").prints("you were not logged in");
}

#[test]
fn a_terminal_is_asked_for_the_code_and_about_the_maps() {
    let server = Server::start_with(SERVER, &["--invite-code", "room12", "--workers", "0"]);
    let user = User::new();
    let converse = |args: &[&str], question: &str, answer: &str| {
        let mut command = user.command(&[args, &["--server", server.url()]].concat());
        let mut pty = Pty::spawn(command.env("SOKOBAN_PASSWORD", PASSWORD.trim()), 120, 24);
        pty.wait_for(question);
        pty.send(answer);
        pty.wait_for_exit().code()
    };
    assert_eq!(
        converse(&["register", "pupil"], "Invite code:", "room12\r"),
        Some(0)
    );
    user.run(&[
        "upload",
        "corridor",
        "--wait",
        "0",
        "--server",
        server.url(),
    ])
    .exits(0);
    assert_eq!(
        converse(&["account", "delete"], "[keep/delete]", "\r"),
        Some(84)
    );
    assert_eq!(
        converse(&["account", "delete"], "[keep/delete]", "keep\r"),
        Some(0)
    );
    let map = user
        .run(&["search", "--json", "--server", server.url()])
        .json();
    assert!(map["author"].is_null() && map["id"] == 1);
}
