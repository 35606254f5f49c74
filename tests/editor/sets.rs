//! Making a set, reviewing it, publishing it and getting it back after a kill.

use sokoban_client::Client;
use sokoban_testkit::{Server, Signal};

use crate::*;

pub(crate) const LIST: &str = "\x05";

impl Home {
    /// Types three levels into `yard.sok`, titles them and the set, and moves the last one up.
    pub(crate) fn make_yard(&self, args: &[&str]) -> Pty {
        let mut editor = self.edit(&[&["yard.sok"], args].concat());
        editor.send(["#####\r#@$.#\r#####", LIST, "tShort\r\r\r"].concat());
        editor.send(["a#######\r#@$  .#\r#######", LIST, "tLong\r\r\r"].concat());
        editor.send(["a######\r#@$ .#\r######", LIST, "tMiddle\r\r\r"].concat());
        editor.send("[iYard\ra colleague\r\r");
        editor.wait_for("Yard: 3 levels by a colleague");
        editor
    }
}

#[test]
fn a_set_is_built_killed_restored_and_saved() {
    let home = Home::new();
    let mut first = home.make_yard(&[]);
    first.wait_until("three verdicts", |pty| {
        pty.text().matches("solvable").count() == 3
    });
    first.wait_until("the copy", |_| home.kept_work().contains("a colleague"));
    first.signal(Signal::KILL);
    first.wait_for_exit();

    let mut second = home.edit(&["yard.sok"]);
    second.wait_for("3 levels. Restore");
    second.send(["y", SAVE, QUIT].concat());
    assert_eq!(second.wait_for_exit().code(), Some(0));
    let set = sokoban_formats::read(home.read("yard.sok").as_bytes()).unwrap();
    let titles: Vec<_> = set
        .entries
        .iter()
        .filter_map(|entry| entry.title())
        .collect();
    assert_eq!(titles, ["Short", "Middle", "Long"]);
}

#[test]
fn a_set_is_published_corrected_after_a_restart_and_played() {
    let server = Server::start(env!("CARGO_BIN_EXE_sokoban-server"));
    let (home, flag) = (Home::new(), ["--server", server.url()]);
    let sokoban = |args: &[&str]| {
        let mut command = home.command(env!("CARGO_BIN_EXE_sokoban"), args);
        assert!(command.args(flag).output().unwrap().status.success());
    };
    let client = Client::new(server.url()).unwrap();
    let stored = || {
        let maps = client.collection_maps(1).unwrap().into_iter();
        maps.map(|map| format!("{} {}", map.id, map.title))
            .collect::<Vec<_>>()
    };

    let mut editor = home.make_yard(&flag);
    editor.send([UPLOAD, "\r\r\r"].concat());
    editor.wait_for("needs a login");
    sokoban(&["register", "owner", "--password", "open sesame"]);
    editor.send([UPLOAD, "\r\r\r"].concat());
    editor.wait_for("Published as collection 1");
    editor.send([SAVE, QUIT].concat());
    assert_eq!(editor.wait_for_exit().code(), Some(0));
    assert_eq!(stored(), ["1 Short", "2 Middle", "3 Long"]);
    sokoban(&["submit", "2", "RR"]);

    let mut editor = home.edit(&[&["yard.sok", "--level", "2"], &flag[..]].concat());
    editor.send(["#######\r#@ $ .#\r#######", UPLOAD].concat());
    editor.wait_for("This updates collection 1");
    editor.send("\r\r\r");
    editor.wait_for("Updated collection 1: 1 revised, 2 unchanged.");
    assert_eq!(stored(), ["1 Short", "4 Middle", "3 Long"]);
    let old = client.map(2).unwrap();
    assert_eq!((old.revised_by, old.solved_by), (Some(4), 1));
    assert_eq!(client.collections("", 9, None).unwrap().items.len(), 1);

    let mut game = home.command(env!("CARGO_BIN_EXE_my_sokoban"), &flag);
    let mut game = Pty::spawn(game.args(["--remote-collection", "1"]), 80, 24);
    for (title, moves) in [("Short", 1), ("Middle", 3), ("Long", 3)] {
        game.wait_until(title, |pty| pty.lines()[0].contains(title));
        game.send(RIGHT.repeat(moves));
        game.wait_for("Online rank 1 of 1");
        game.send("\r");
    }
    game.wait_for("3 of 3 solved");
    game.send("q");
    assert_eq!(game.wait_for_exit().code(), Some(0));
}

#[test]
fn the_review_follows_the_verdict() {
    let home = Home::new();
    let mut editor = home.edit(&[]);
    editor.send("#######\r#px o #\r#######");
    editor.wait_for("7×3");
    editor.wait_for("suggestions, up to");
    editor.wait_for("1 spare floor cell");
    editor.send("i");
    editor.wait_for("#PX O##");
    editor.wait_for("every cell is needed");
}
