//! The service's collections, and maps that have been revised.

use sokoban_client::{Client, NewMap};
use sokoban_testkit::Server;

use crate::*;

const YARD: &str = "Collection: Yard\n\n\
    Short\n#####\n#@$.#\n#####\n\nMiddle\n######\n#@$ .#\n######\n\nLong\n#######\n#@$  .#\n#######\n";

/// A service with [`YARD`] as collection 1, its owner, and the owner's home on another machine.
fn yard() -> (Server, Client, Home) {
    let server = Server::start(env!("CARGO_BIN_EXE_sokoban-server"));
    let home = Home::with_map("");
    let storage = home.0.path().join("my_sokoban");
    let mut owner = Client::new(server.url()).unwrap().with_storage(&storage);
    owner.register("owner", "long enough").unwrap();
    owner.import_exactly(YARD.as_bytes(), None, None).unwrap();
    (server, owner, home)
}

#[test]
fn a_collection_is_found_and_goes_on_after_what_the_account_has_solved() {
    let (server, owner, home) = yard();
    owner.submit_solution(1, &"R".parse().unwrap()).unwrap();
    for (boxes, title) in (2..).zip(["Quay", "Pier", "Dock", "Wharf"]) {
        let file = format!("#@{}#", "$.".repeat(boxes));
        let wall = "#".repeat(file.len());
        let file = format!("{wall}\n{file}\n{wall}\n");
        owner.import(file.as_bytes(), Some(title)).unwrap();
    }
    let mut pty = home.menu(&["--server", server.url()]);
    pty.click("Online");
    pty.wait_for("✓ Short");
    assert!(!pty.text().contains("Yard"));
    pty.click("More collections");
    pty.wait_for("≡ Yard");
    pty.send("yard");
    pty.wait_for("3 levels, 1 solved");
    pty.send("\r");
    pty.wait_for("1 of 3 solved");
    pty.wait_for("› 2   Middle");
    pty.send(["\r", RIGHT, RIGHT].concat());
    pty.wait_for("Online rank 1 of 1");
    pty.send("\r");
    pty.wait_until("the next level", |pty| pty.lines()[0].contains("Long"));
}

#[test]
fn a_script_plays_from_a_level_on_and_its_wins_are_sent() {
    let (server, owner, home) = yard();
    let game = |args: &[&str]| home.game(&[args, &["--server", server.url()]].concat());
    let from_second = game(&["--remote-collection", "1", "--level", "2"]);
    let output = run_with_keys(from_second, &RIGHT.repeat(5));
    assert_eq!(output.status.code(), Some(0));
    assert!(output.stdout.starts_with(b"Level 2: Middle\n"));
    let are_sent = |_| {
        std::thread::sleep(std::time::Duration::from_millis(20));
        owner.solved_map_ids().unwrap().len() == 2
    };
    assert!((0..1500).any(are_sent));

    assert_fails(game(&["--remote-collection", "9"]), "collection 9");
    let beyond = game(&["--remote-collection", "1", "--level", "4"]);
    assert_fails(beyond, "Yard has levels 1 to 3");
}

#[test]
fn a_revised_map_leads_to_its_newest_version() {
    let (server, owner, home) = yard();
    let flag = ["--server", server.url()];
    let collection = home.game(&[&["--remote-collection", "1"], &flag[..]].concat());
    let mut pty = Pty::spawn(&collection, 80, 24);
    pty.wait_for("Map 1,");
    let second = owner.revise(2, &NewMap::new(CORRIDOR)).unwrap();
    let third = NewMap::new("#######\n#P  XO#\n#######\n");
    owner.revise(second.id, &third).unwrap();

    pty.send("n");
    pty.wait_for("has been revised");
    pty.send("p");
    pty.click("Play the revised map");
    pty.wait_for("Map 5,");

    let output = run_with_keys(home.game(&[&["--remote", "2"], &flag[..]].concat()), "q");
    let said = String::from_utf8_lossy(&output.stderr);
    assert!(said.contains("my_sokoban --remote 5"), "{said}");
}
