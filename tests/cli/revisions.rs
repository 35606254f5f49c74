//! Correcting what is published, fetching it back, and deleting it.

use std::fs;

use sokoban_client::Client;
use sokoban_testkit::{Pty, Server};

use crate::user::{Run, User};

const YARD: &str = "Collection: Yard\n\n\
    Short\n#####\n#@$.#\n#####\n\nShelf\n#######\n#@$ .*#\n#######\n\nLong\n#######\n#@$  .#\n#######\n";

struct Owner {
    user: User,
    server: Server,
}

impl Owner {
    fn guest() -> Self {
        let server = Server::start_with(env!("CARGO_BIN_EXE_sokoban-server"), &["--workers", "0"]);
        let user = User::new();
        Self { user, server }
    }

    /// Logged in, with [`YARD`] as collection 1.
    fn of_yard() -> Self {
        let owner = Self::guest();
        owner.user.write("yard.sok", YARD);
        owner.run("register owner --password sesame123").exits(0);
        owner.run("upload --collection yard.sok").exits(0);
        owner
    }

    fn command(&self, line: &str) -> std::process::Command {
        let mut command = self.user.command(&Vec::from_iter(line.split(' ')));
        command.env("SOKOBAN_SERVER", self.server.url());
        command
    }

    fn run(&self, line: &str) -> Run {
        Run::of(&mut self.command(line))
    }
}

#[test]
fn a_guest_revises_a_map_twice_and_it_inherits_its_details() {
    let guest = Owner::guest();
    guest
        .run("upload corridor --title Dock --tag easy --wait 0")
        .exits(0);
    let new = guest
        .run("upload room --revise 1 --wait 0 --json")
        .exits(0)
        .json();
    assert_eq!((&new["id"], &new["revises"]), (&2.into(), &1.into()));
    assert_eq!(
        (&new["title"], &new["tags"][0]),
        (&"Dock".into(), &"easy".into())
    );

    guest
        .run("upload cornered --revise 1")
        .fails_with("Use --revise 2");
    guest
        .run("upload cornered --revise 2 --wait 0")
        .exits(0)
        .prints("it revises map 2");
    guest.run("download 1").exits(0).warns("revised as map 2");
    guest
        .run("upload room --revise 9")
        .fails_with("needs a login");
}

#[test]
fn an_update_reports_each_level_and_makes_no_second_collection() {
    let owner = Owner::of_yard();
    let corrected = YARD.replace("#@$ .*#", "#@ $.*#");
    let without_long = corrected.split("Long").next().unwrap();
    owner.user.write("yard.sok", without_long);
    owner
        .run("upload --collection yard.sok --update 1")
        .exits(0)
        .prints("level 2 (Shelf): stored as map 4, revising map 2\n")
        .prints("map 3: out of the collection")
        .prints("collection 1: 1 revised, 1 unchanged, 1 taken out\n");
    assert_eq!(owner.run("collections --json").json()["count"], 2);
    owner.user.write("yard.sok", corrected);
    let restored = owner.run("upload --collection yard.sok --update 1");
    restored.prints("collection 1: 2 unchanged, 1 stored before\n");
    owner
        .run("upload --collection yard.sok --update 9")
        .fails_with("not_found");
    owner
        .run("upload yard.sok --update 1")
        .fails_with("--collection");
}

#[test]
fn a_collection_is_found_and_comes_back_in_order() {
    let owner = Owner::of_yard();
    owner.run("collections YARD").exits(0).prints(" 1  Yard");
    owner
        .run("collections quay")
        .exits(0)
        .warns("no collection matches");
    let titles = |file: &[u8]| {
        let set = sokoban_formats::read(file).unwrap();
        let titles: Vec<_> = set.entries.iter().flat_map(|it| it.title()).collect();
        titles.join(" ")
    };
    let printed = owner.run("download --collection 1");
    assert_eq!(
        titles(printed.exits(0).stdout.as_bytes()),
        "Short Shelf Long"
    );
    owner
        .run("download --collection 1 --out copy.slc")
        .warns("(Yard, 3 levels)");
    let saved = fs::read(owner.user.path("copy.slc")).unwrap();
    assert!(saved.starts_with(b"<?xml"));
    assert_eq!(titles(&saved), "Short Shelf Long");
    owner
        .run("download --collection 1 --to xop")
        .fails_with("Use --to xsb");
}

#[test]
fn delete_asks_only_on_a_terminal() {
    let owner = Owner::of_yard();
    let client = Client::new(owner.server.url()).unwrap();
    owner.run("submit 1 R").exits(0);
    for (answer, code) in [("\r", 1), ("y\r", 0)] {
        assert!(client.map(1).is_ok());
        let mut terminal = Pty::spawn(&owner.command("delete 1"), 80, 24);
        terminal.wait_for("The records of 1 player and 0 ratings");
        terminal.wait_for("leave 1 collection");
        terminal.wait_for("[y/N]");
        terminal.send(answer);
        assert_eq!(terminal.wait_for_exit().code(), Some(code));
    }
    let mut unasked = Pty::spawn(&owner.command("delete 2 --yes"), 80, 24);
    assert!(unasked.wait_for_exit().success());
    owner.run("delete 3").exits(0);
    assert_eq!(client.collection(1).unwrap().count, 0);
}
