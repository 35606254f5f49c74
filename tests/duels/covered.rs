//! Duels in which a box or the player starts on a storage location.

use std::fs;

use serde_json::{Value, json};
use sokoban_client::{Client, NewMap};
use sokoban_engine::Draft;

use crate::handshake::{fails_in, service_that_answers};
use crate::online::code_on;
use crate::peer::Peer;
use crate::{Home, RIGHT, leaves_with, service};

/// Two pushes to the right win. Without its covered storage locations it is a valid map too, but
/// the upper box is then stuck.
const SOK: &str = "\
########
#*    .#
#+$ .  #
########
Title: Shelf
Author: a colleague
";

fn home() -> Home {
    let home = Home::new();
    fs::write(home.0.path().join("shelf.sok"), SOK).unwrap();
    home
}

fn on_the_wire() -> Value {
    json!({
        "title": "Shelf",
        "grid": "########\n#X    O#\n#PX O  #\n########\n",
        "covered_storages": [{"x": 1, "y": 1}, {"x": 1, "y": 2}],
    })
}

#[test]
fn a_level_of_a_sok_file_is_played_at_one_keyboard() {
    let home = home();
    let mut game = home.play("--duel walls --duel-map shelf.sok --opener left");
    game.wait_for("Shelf by a colleague");
    game.wait_for("2 pushes to go");
    game.send(RIGHT);
    game.wait_for("Player 2 to move");
    game.send(RIGHT.repeat(3));
    game.wait_for("A draw");
    leaves_with(&mut game, 2);
}

#[test]
fn a_stored_map_is_played_through_the_service() {
    let (server, home) = (service(), Home::new());
    let level = Draft::from_text("########\n#*    O#\n#+X O  #\n########");
    let map = NewMap::from_level(&level.to_level().unwrap());
    let url = server.url();
    let id = Client::new(url).unwrap().upload(&map).unwrap().id;
    let mut host = home.play(&format!(
        "--duel race --host --duel-map {id} --server {url}"
    ));
    let mut guest = home.play(&format!("--join {} --server {url}", code_on(&mut host)));
    guest.wait_for("Go!");
    guest.wait_for("stored 1/2");
    guest.send(RIGHT.repeat(2));
    guest.wait_for("You win!");
    host.wait_for("wins.");
    leaves_with(&mut guest, 0);
    leaves_with(&mut host, 1);
}

#[test]
fn a_player_who_cannot_read_the_list_gets_no_seat_and_the_room_stays_open() {
    let server = service();
    let hello = json!({"type": "host", "version": 1, "mode": "race", "map": on_the_wire()});
    let mut host = Peer::says(&server, hello);
    let mut join = json!({"type": "join", "version": 1, "code": host.next()["code"]});
    Peer::says(&server, &join).hears("error", "version_mismatch");
    join["covered"] = true.into();
    assert_eq!(Peer::says(&server, join).next()["map"], on_the_wire());
}

#[test]
fn a_host_does_not_play_on_a_service_that_drops_the_list() {
    let welcome = json!({
        "type": "welcome", "version": 1, "code": "A", "key": "k", "seat": "left",
        "mode": "race", "map": {"grid": on_the_wire()["grid"]},
    });
    let refusal = json!({"type": "error", "code": "unfit_map", "message": "it cannot be won"});
    for answer in [welcome, refusal] {
        let (address, mock) = service_that_answers(answer);
        let args = "--duel race --host --computer easy --duel-map shelf.sok --server";
        fails_in(&home(), &format!("{args} {address}"), "update it");
        mock.join().unwrap();
    }
}

#[test]
fn a_file_that_is_no_single_level_to_play_for_is_refused() {
    let home = Home::new();
    for (text, cause) in [
        ("#####\n#@ *#\n#####\n", "nothing to play for"),
        ("#####\n#@$.#\n#####\n\n#####\n#.$@#\n#####\n", "2 levels"),
    ] {
        fs::write(home.0.path().join("file"), text).unwrap();
        fails_in(&home, "--duel race --duel-map file", cause);
    }
}
