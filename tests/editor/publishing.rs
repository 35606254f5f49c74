//! From a blank canvas to the service and back.

use std::net::TcpListener;

use sokoban_client::{Client, Status};
use sokoban_testkit::Server;

use crate::*;

#[test]
fn a_map_is_drawn_proved_uploaded_and_won() {
    // With no workers, only the author's solution can prove the map.
    let flags = ["--workers", "0"];
    let server = Server::start_with(env!("CARGO_BIN_EXE_sokoban-server"), &flags);
    let home = Home::new();
    let mut editor = home.edit(&["dock", "--server", server.url()]);
    editor.send(CORRIDOR_KEYS);
    editor.wait_for("6×3");
    editor.wait_for(" solvable");
    editor.send([TEST_PLAY, RIGHT, RIGHT].concat());
    editor.wait_for("You won: 2 pushes, 2 moves");
    editor.send([UPLOAD, "Short haul\rOne box\rtiny, first\r"].concat());
    editor.wait_for(&format!("--server {}", server.url()));
    let screen = editor.text();
    let play = screen
        .lines()
        .find_map(|line| line.strip_prefix(" Play it: my_sokoban "));
    let args: Vec<_> = play.unwrap().split(' ').collect();
    let id: u64 = args[1].parse().unwrap();
    editor.send([SAVE, QUIT].concat());
    assert_eq!(editor.wait_for_exit().code(), Some(0));
    assert!(editor.is_restored() && editor.text().contains("Edit token: "));

    let map = Client::new(server.url()).unwrap().map(id).unwrap();
    assert_eq!(map.grid, home.read("dock"));
    assert_eq!((&*map.title, &*map.description), ("Short haul", "One box"));
    assert_eq!(map.tags.len(), 2);
    assert_eq!(map.verification.status, Status::Solvable);

    let game = home.command(env!("CARGO_BIN_EXE_my_sokoban"), &args);
    let mut game = Pty::spawn(&game, 80, 24);
    game.wait_for("#PX O#");
    game.send([RIGHT, RIGHT].concat());
    assert_eq!(game.wait_for_exit().code(), Some(0));

    let mut copy = home.edit(&args);
    copy.wait_for("copy of Short haul");
    copy.send(["]", UPLOAD, "\r\r\r"].concat());
    copy.wait_for(&format!("already has this puzzle, as map {id} "));

    let mut again = home.edit(&args);
    again.wait_for(" solvable");
    again.send([TEST_PLAY, RIGHT, RIGHT].concat());
    again.wait_for("You won");
    again.send([UPLOAD, "\r\r\r"].concat());
    again.wait_for("Your solution was not used");
}

#[test]
fn a_covered_level_is_drawn_uploaded_as_it_is_won_and_copied() {
    let server = Server::start(env!("CARGO_BIN_EXE_sokoban-server"));
    let home = Home::new();
    let mut editor = home.edit(&["--server", server.url()]);
    editor.send("#######\r#+x o*#\r#######");
    editor.wait_for(" solvable");
    editor.send([UPLOAD, UP, "a colleague\rShelf\r\r\r"].concat());
    editor.wait_for("Uploaded as map 1");

    let map = Client::new(server.url()).unwrap().map(1).unwrap();
    let drawn = "#######\n#+X O*#\n#######\n";
    assert_eq!(map.level().unwrap().draft().to_text(), drawn);

    let args = ["--remote", "1", "--server", server.url()];
    let game = home.command(env!("CARGO_BIN_EXE_my_sokoban"), &args);
    let mut game = Pty::spawn(&game, 80, 24);
    game.wait_for("Shelf (map 1) by a colleague");
    game.wait_for("stored 1/2");
    game.send(RIGHT);
    game.wait_for("#OPXOX#");
    game.send(RIGHT);
    assert_eq!(game.wait_for_exit().code(), Some(0));

    let mut copy = home.edit(&args);
    copy.wait_for("copy of Shelf by a colleague");
    copy.wait_for("#+X O*#");
}

#[test]
fn an_upload_takes_its_title_and_designer_from_the_file() {
    let server = Server::start(env!("CARGO_BIN_EXE_sokoban-server"));
    let home = Home::new();
    let file = "######\n#@$.*#\n######\nTitle: Shelf\nAuthor: a colleague\n";
    fs::write(home.0.path().join("one.sok"), file).unwrap();
    let mut editor = home.edit(&["one.sok", "--server", server.url()]);
    editor.send([UPLOAD, "\r\r\r"].concat());
    editor.wait_for("Uploaded as map 1");
    let map = Client::new(server.url()).unwrap().map(1).unwrap();
    assert_eq!(map.title, "Shelf");
    assert_eq!(map.designer.as_deref(), Some("a colleague"));
}

#[test]
fn a_correction_revises_the_map_that_the_form_names() {
    let server = Server::start(env!("CARGO_BIN_EXE_sokoban-server"));
    let home = Home::new();
    let mut first = home.edit(&["--server", server.url()]);
    first.send([CORRIDOR_KEYS, UPLOAD, "Dock\r\r\r"].concat());
    first.wait_for("Uploaded as map 1");

    let mut second = home.edit(&["other", "--server", server.url()]);
    second.send(["#####\r#pxo#\r#####", UPLOAD, UP, UP, "one\r\r\r\r\r"].concat());
    second.wait_for("An id is a whole number");
    second.send("\x151\r\r\r\r\r");
    second.wait_for("Uploaded as map 2, revising map 1");
    let map = Client::new(server.url()).unwrap().map(2).unwrap();
    assert_eq!((map.revises, &*map.title), (Some(1), "Dock"));
}

#[test]
fn a_silent_service_does_not_freeze_the_screen() {
    let silent = TcpListener::bind("127.0.0.1:0").unwrap();
    let url = format!("http://{}", silent.local_addr().unwrap());
    let home = Home::new();
    let mut editor = home.edit(&["--server", &url]);
    editor.send([CORRIDOR_KEYS, UPLOAD, "\r\r\r", "\rOOO"].concat());
    editor.wait_until("drawing during the upload", |pty| {
        pty.text().contains("OOO") && pty.text().contains("Uploading")
    });
    drop(silent);
    editor.wait_for("Not uploaded");
}
