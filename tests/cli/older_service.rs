//! A service of release 0.1.0, which knows no covered storage locations.

use serde_json::json;
use sokoban_client::{Client, Error, NewMap};
use sokoban_engine::Draft;

use crate::mock::{Mock, reply, stored_map};
use crate::user::User;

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
