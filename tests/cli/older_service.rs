//! A service of release 0.1.0, which knows no covered storage locations and no revisions.

use serde_json::json;
use sokoban_client::{Client, Error, NewMap};
use sokoban_engine::Draft;

use crate::mock::{Mock, reply, stored_map};
use crate::user::{Run, User};

fn unknown_filter() -> String {
    let detail = "the query is not valid: covered: unknown field `covered`, expected one of `q`";
    let problem = json!({"code": "bad_request", "detail": detail});
    reply("400 Bad Request", problem)
}

#[test]
fn a_search_asks_again_without_the_filter() {
    let page = reply("200 OK", json!({"items": [stored_map()]}));
    let mock = Mock::replying(&[unknown_filter(), page]);
    let run = User::new().run(&["search", "--server", &mock.url]);
    run.exits(0).prints("Corridor");
    let asks_for_covered = |request: String| request.contains("covered=any");
    let asked: Vec<_> = mock.requests.try_iter().map(asks_for_covered).collect();
    assert_eq!(asked, [true, false]);
}

#[test]
fn a_covered_level_is_not_sent() {
    let mock = Mock::replying(&[unknown_filter(), reply("201 Created", stored_map())]);
    let level = Draft::from_text("P*XOO").to_level().unwrap();
    let client = Client::new(&mock.url).unwrap();
    let error = client.upload(&NewMap::from_level(&level)).unwrap_err();
    assert!(matches!(error, Error::NoCoveredMaps { .. }), "{error}");
    assert_eq!(mock.requests.try_iter().count(), 1);
}

/// Collection 2, without the fields that came with updates and searches.
fn old_collection() -> serde_json::Value {
    json!({"id": 2, "title": "Yard", "description": "", "count": 1, "map_ids": [7], "created_at": ""})
}

#[test]
fn an_update_is_not_sent_to_make_a_second_collection() {
    let mock = Mock::replying(&[reply("200 OK", old_collection())]);
    let user = User::new();
    let mut command = user.command(&["upload", "--collection", "room", "--update", "2"]);
    command.args(["--server", &mock.url]);
    Run::of(command.env("SOKOBAN_TOKEN", "secret")).fails_with("too old to update a collection");
    assert!(mock.requests.try_iter().all(|it| it.starts_with("GET ")));
}

#[test]
fn collections_that_were_not_searched_are_not_given_as_matches() {
    let page = reply("200 OK", json!({"items": [old_collection()]}));
    let mock = Mock::replying(&[page.clone(), page]);
    let run = |words| User::new().run(&["collections", words, "--server", &mock.url]);
    run("dock").fails_with("too old to search collections");
    run("").exits(0).prints("Yard");
}

#[test]
fn a_missing_route_for_revisions_is_not_called_a_missing_map() {
    let not_found = reply("404 Not Found", json!({"code": "not_found"}));
    let mock = Mock::replying(&[not_found, reply("200 OK", stored_map())]);
    let run = User::new().run(&["upload", "room", "--revise", "7", "--server", &mock.url]);
    run.fails_with("too old to revise a map");
}
