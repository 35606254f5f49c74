//! A stored contest: collection 1 is private and hidden, and holds map 3, which revises map 1, and
//! map 2. Map 4 is public, and map 5 private with a key of its own.

use std::fs;

use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use super::database::assert_still_says;
use super::home::Home;
use super::{Service, stored_json};
use crate::{CLI, GAME, stdout};

const FIXTURE: &str = "schema-0170";

fn home() -> Home {
    Home::of(FIXTURE, Service::of_folder(FIXTURE))
}

/// The route with the collection's key.
fn keyed(service: &Service, route: &str) -> String {
    format!("{route}?key={}", service.tokens["key"].as_str().unwrap())
}

#[test]
fn every_reply_is_as_it_was() {
    let service = Service::of_folder(FIXTURE);
    let replies = stored_json(&format!("../{FIXTURE}/replies.json"));
    for (route, reply) in replies.as_object().unwrap() {
        assert_still_says(route, reply, &service.guest().get(route));
    }
}

#[test]
fn what_was_private_hidden_or_assisted_still_is() {
    let service = Service::of_folder(FIXTURE);
    let (pupil, teacher) = (service.holder("pupil"), service.holder("teacher"));
    let status = |route: &str| pupil.try_send("GET", route, Value::Null).0;
    for route in ["/collections/1", "/maps/1", "/maps/3", "/maps/5"] {
        assert_eq!(status(route), 404, "{route}");
        assert_eq!(teacher.get(route)["visibility"], "private", "{route}");
    }
    assert_eq!(status(&keyed(&service, "/maps/3/solution")), 403);
    // The pupil has taken a hint for it.
    let win = pupil.send("POST", "/maps/4/solutions", json!({"solution": "5R"}));
    assert_eq!(win["assisted"], true);
}

#[test]
fn the_kept_keys_open_their_maps() {
    let home = home();
    for (id, grid) in [("2", "#PX O#"), ("5", "PX     O")] {
        let map = stdout(&mut home.command(CLI, &["download", id]));
        assert!(map.contains(grid), "{map}");
    }
}

#[test]
fn the_unsent_win_reaches_its_private_map_as_assisted() {
    let home = home();
    let table = keyed(&home.service, "/maps/3/leaderboard");
    let records = || home.service.guest().get(&table)["items"].take();
    assert_eq!(records(), json!([]));
    let mut game = home.terminal(GAME, &["--remote", "4"]);
    let unsent = || fs::read_dir(home.path("data/my_sokoban/unsent")).unwrap();
    game.wait_until("the win to be sent", |_| unsent().count() == 0);
    let win = json!([{"user": "pupil", "pushes": 3, "assisted": true}]);
    assert_still_says("the records", &win, &records());
}

#[test]
fn the_unanswered_upload_is_sent_with_its_key() {
    let home = home();
    // With any other key, the second would be refused as a duplicate.
    for _ in 0..2 {
        home.restore(FIXTURE);
        let reply = stdout(&mut home.command(CLI, &["upload", "lane", "--wait", "0"]));
        assert!(reply.contains("stored as map 7"), "{reply}");
    }
}

#[test]
fn the_published_file_is_known_by_its_path() {
    let home = home();
    let services = fs::read_dir(home.path("data/my_sokoban/services")).unwrap();
    let published = services.flatten().next().unwrap().path().join("published");
    let file = home.path("own.sok").canonicalize().unwrap();
    let digest = Sha256::digest(file.to_str().unwrap());
    let digest: String = digest[..16].iter().map(|it| format!("{it:02x}")).collect();
    let name = format!("{digest}.json");
    fs::rename(published.join("FILE.json"), published.join(name)).unwrap();

    let args = ["upload", "--collection", "own.sok", "--private"];
    let said = home.command(CLI, &args).output().unwrap().stderr;
    let said = String::from_utf8(said).unwrap();
    assert!(said.contains("was collection 2 before"), "{said}");
}
