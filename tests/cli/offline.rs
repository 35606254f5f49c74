//! The saved copies of played maps.

use std::fs;

use serde_json::json;
use sokoban_client::{Client, Error};

use crate::mock::{Mock, covered_map, reply, stored_map};
use crate::user::User;

fn client(mock: &Mock, user: &User) -> Client {
    Client::new(&mock.url)
        .unwrap()
        .with_storage(&user.path("kept"))
}

#[test]
fn a_played_map_plays_again_while_its_own_service_is_down() {
    let user = User::new();
    let mock = Mock::replying(&[reply("200 OK", stored_map()), reply("502 Bad Gateway", "")]);
    let online = client(&mock, &user).map_to_play(7).unwrap();
    assert_eq!(online.notice, None);
    for _ in ["a proxy's error", "no reply"] {
        let offline = client(&mock, &user).map_to_play(7).unwrap();
        assert_eq!(offline.level, online.level);
        assert!(offline.notice.unwrap().contains("saved copy"));
    }
    assert_eq!(client(&mock, &user).saved_maps()[0].title, "Corridor");
    assert!(
        client(&mock, &user)
            .map_to_play(8)
            .unwrap_err()
            .is_unavailable()
    );
    assert!(client(&Mock::replying(&[]), &user).map_to_play(7).is_err());
}

#[test]
fn a_deleted_map_does_not_come_back_from_the_copy() {
    let user = User::new();
    let gone = reply("404 Not Found", json!({"code": "not_found"}));
    let mock = Mock::replying(&[reply("200 OK", stored_map()), gone]);
    let client = client(&mock, &user);
    client.map_to_play(7).unwrap();
    assert!(matches!(
        client.map_to_play(7),
        Err(Error::UnknownMap { .. })
    ));
    assert!(client.saved_maps().is_empty());
}

#[test]
fn a_folder_that_cannot_be_written_does_not_stop_the_game() {
    let user = User::new();
    user.write("kept", "a file, not a folder");
    let mock = Mock::replying(&[reply("200 OK", stored_map())]);
    assert_eq!(client(&mock, &user).map_to_play(7).unwrap().map.id, 7);
}

#[test]
fn a_covered_map_is_saved_whole_where_the_first_release_does_not_look() {
    let user = User::new();
    let mock = Mock::replying(&[stored_map(), covered_map()].map(|map| reply("200 OK", map)));
    let client = client(&mock, &user);
    client.map_to_play(7).unwrap();
    let online = client.map_to_play(7).unwrap().level;
    assert_eq!(online.draft().to_text(), "#######\n#P*XOO#\n#######\n");
    assert_eq!(client.map_to_play(7).unwrap().level, online);
    assert_eq!(client.saved_maps().len(), 1);
    let mut services = fs::read_dir(user.path("kept/services")).unwrap();
    let folder = services.next().unwrap().unwrap().path();
    assert!(!folder.join("maps/7.json").exists());
}
