//! Uploads and downloads against the real service.

use std::fs;

use serde_json::json;
use sokoban_testkit::Server;

use crate::user::{CORRIDOR, ROOM, User};

const SERVER: &str = env!("CARGO_BIN_EXE_sokoban-server");

#[test]
fn a_map_goes_up_is_verified_and_comes_back() {
    let (user, server) = (User::new(), Server::start(SERVER));
    let url = server.url();
    user.write(
        "dock.txt",
        format!("\u{FEFF}{}", CORRIDOR.replace('\n', "\r\n")),
    );
    user.run(&["upload", "dock.txt", "--server", url])
        .exits(0)
        .prints("stored as map 1: dock\n")
        .prints(&format!("my_sokoban --remote 1 --server {url}\n"))
        .prints("\nsolvable: 2 pushes");
    assert_eq!(
        user.run(&["download", "1", "--server", url])
            .exits(0)
            .stdout,
        CORRIDOR
    );
    user.run(&["download", "1", "--out", "copy", "--server", url])
        .exits(0);
    assert_eq!(fs::read_to_string(user.path("copy")).unwrap(), CORRIDOR);

    user.run(&["upload", "corridor", "--server", url])
        .fails_with("already stored as map 1");
    user.run(&["download", "2", "--server", url])
        .fails_with("no map with that id");
    user.run(&["upload", "cornered", "--server", url])
        .exits(0)
        .prints("\nunsolvable: ")
        .warns("[stuck_box]");
}

#[test]
fn details_and_a_solution_go_up_with_the_map() {
    let (user, server) = (User::new(), Server::start_with(SERVER, &["--workers", "0"]));
    let details = [
        "--title",
        "Été \"1\"",
        "--description",
        "Short",
        "--tag",
        "easy",
        "--solution",
        "2r",
    ];
    let args = [
        &["upload", "corridor", "--json", "--server", server.url()][..],
        &details,
    ]
    .concat();
    let map = user.run(&args).exits(0).json();
    assert_eq!(map["title"], "Été \"1\"");
    assert_eq!(map["description"], "Short");
    assert_eq!(map["tags"], json!(["easy"]));
    assert_eq!(map["verification"]["status"], "solvable");

    let run = user.run_with_input(
        &["upload", "-", "--wait", "0.1", "--server", server.url()],
        ROOM,
    );
    run.exits(0).prints("queued: no verdict yet");
}

#[test]
fn a_faulty_upload_is_refused_before_the_service_is_asked() {
    let user = User::new();
    user.run_with_input(&["upload", "-"], "#XO#")
        .fails_with("[no_player]");
    user.run(&["upload", "corridor", "--solution", "u"])
        .fails_with("step 1 (up)");
}

#[test]
fn the_solution_of_a_duplicate_goes_to_the_stored_map() {
    let (user, server) = (User::new(), Server::start_with(SERVER, &["--workers", "0"]));
    let run = |args: &[&str]| user.run(&[args, &["--server", server.url()]].concat());
    let status = || run(&["search", "--json"]).json()["verification"]["status"].clone();
    user.write("stored", "#######\n#P X O#\n#######\n");
    user.write("nearer", "#######\n# PX O#\n#######\n");
    user.write("mirrored", "#######\n#O X P#\n#######\n");
    run(&["upload", "stored", "--wait", "0"]).exits(0);
    run(&["upload", "stored", "--solution", "rRR"]).fails_with("not used: that needs a login");
    run(&["register", "author", "--password", "open sesame"]).exits(0);
    assert_eq!(status(), "queued");
    run(&["upload", "mirrored", "--solution", "lLL"])
        .fails_with("already stored as map 1")
        .warns("was submitted to map 1. New record");
    assert_eq!(status(), "solvable");
    run(&["upload", "nearer", "--solution", "RR"]).fails_with("was submitted to map 1");
}
