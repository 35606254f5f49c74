//! Levels of any format go to the service and come back as they were drawn, with their credit.

use serde_json::json;
use sokoban_testkit::Server;

use crate::user::{CORRIDOR, Run, User};

/// The player and one box start on storage locations.
const BOARD: &str = "######\n#    #\n#+$  #\n#  * #\n######\n";
const WIN: &str = "urrdL";

struct Uploader {
    user: User,
    server: Server,
}

impl Uploader {
    fn new() -> Self {
        let program = env!("CARGO_BIN_EXE_sokoban-server");
        let server = Server::start_with(program, &["--workers", "0"]);
        let uploader = Self {
            user: User::new(),
            server,
        };
        let details = "Title: Quay\nAuthor: The designer\nMind the crates.";
        let file = format!("{BOARD}{details}\n\nSolution\n{WIN}\n");
        uploader.user.write("quay.sok", file);
        uploader
            .run(&["register", "uploader", "--password", "open sesame"])
            .exits(0);
        uploader
    }

    fn run(&self, args: &[&str]) -> Run {
        self.user
            .run(&[args, &["--server", self.server.url()]].concat())
    }
}

#[test]
fn a_level_goes_up_with_all_that_its_file_says() {
    let map = Uploader::new()
        .run(&["upload", "quay.sok", "--json"])
        .exits(0)
        .json();
    assert_eq!(map["grid"], "######\n#    #\n#PX  #\n#  X #\n######\n");
    assert_eq!(
        map["covered_storages"],
        json!([{"x": 1, "y": 2}, {"x": 3, "y": 3}])
    );
    assert_eq!(map["title"], "Quay");
    assert_eq!(map["designer"], "The designer");
    assert_eq!(map["description"], "Mind the crates.");
    assert_eq!(map["verification"]["proved_by"], "author");
}

#[test]
fn flags_override_the_file() {
    let flags = "--title Pier --designer Another --description Short --solution urrrdlL --json";
    let args: Vec<_> = ["upload", "quay.sok"]
        .into_iter()
        .chain(flags.split(' '))
        .collect();
    let map = Uploader::new().run(&args).exits(0).json();
    assert_eq!(map["title"], "Pier");
    assert_eq!(map["designer"], "Another");
    assert_eq!(map["description"], "Short");
    assert_eq!(map["verification"]["moves"], 7);
}

#[test]
fn what_cannot_go_up_is_named() {
    let uploader = Uploader::new();
    let title = "a".repeat(201);
    uploader.user.write(
        "long.sok",
        format!("{BOARD}Title: {title}\n\nSolution\nurr\n"),
    );
    uploader
        .run(&["upload", "long.sok", "--wait", "0"])
        .exits(0)
        .warns("first 200 characters of the file's title")
        .warns("no game saved in the file wins");
    uploader.user.write("two.xsb", format!("{BOARD}\n{BOARD}"));
    uploader
        .run(&["upload", "two.xsb"])
        .fails_with("holds 2 levels")
        .warns("sokoban upload --collection");
}

#[test]
fn a_covered_level_comes_back_in_every_format_that_can_hold_it() {
    let uploader = Uploader::new();
    uploader.run(&["upload", "quay.sok"]).exits(0);
    uploader
        .run(&["download", "1"])
        .exits(0)
        .warns("writing XSB")
        .prints(BOARD);
    uploader
        .run(&["download", "1", "--to", "xop"])
        .fails_with("[not_xop]");
    for format in ["xsb", "sok", "slc"] {
        uploader
            .run(&["download", "1", "--to", format, "--out", "copy"])
            .exits(0);
        let listed = uploader.run(&["levels", "copy", "--json"]).json();
        assert_eq!(
            (&listed["title"], &listed["author"]),
            (&json!("Quay"), &json!("The designer"))
        );
        uploader
            .run(&["convert", "copy", "--to", "xsb"])
            .prints(BOARD);
    }
}

#[test]
fn a_plain_level_comes_back_as_xop_whatever_went_up() {
    let uploader = Uploader::new();
    uploader.user.write("plain.xsb", "######\n#@$ .#\n######\n");
    uploader
        .run(&["upload", "plain.xsb", "--wait", "0"])
        .exits(0);
    let run = uploader.run(&["download", "1"]);
    assert_eq!((&*run.stdout, &*run.stderr), (CORRIDOR, ""));
}

#[test]
fn the_designer_is_named_before_the_uploader() {
    let uploader = Uploader::new();
    uploader
        .run(&["upload", "quay.sok"])
        .prints("map 1: Quay, by The designer, uploaded by uploader\n");
    uploader
        .run(&["search"])
        .prints("designer      uploader")
        .prints("The designer  uploader");
    uploader
        .run(&["edit", "1", "--designer", "Another"])
        .prints("Quay, by Another, uploaded by uploader\n");
    uploader
        .run(&["edit", "1", "--designer", ""])
        .prints("Quay, by uploader\n");
    uploader
        .run(&[
            "upload",
            "--collection",
            "corridor",
            "--designer",
            "A third",
        ])
        .prints("\nby A third, uploaded by uploader\n");
    let newest = uploader.run(&["search", "--limit", "1", "--json"]).json();
    assert_eq!(newest["designer"], "A third");
}
