//! Paging, and JSON that is the service's own.

use serde_json::{Value, json};

use crate::mock::{Mock, reply, stored_map};
use crate::user::User;

fn page(items: &[Value], cursor: Option<&str>) -> String {
    reply(
        "200 OK",
        format!("{:#}", json!({"items": items, "next_cursor": cursor})),
    )
}

fn odd_map() -> Value {
    let mut map = stored_map();
    map["description"] = json!("a\tb\r\n\u{1B}[2J\u{9B}\u{202E}");
    (map["designer"], map["solved_by"]) = (json!("Dockhand"), json!(3));
    map
}

#[test]
fn an_empty_page_is_not_the_end() {
    let mock = Mock::replying(&[
        page(&[], Some("a")),
        page(&[], Some("b")),
        page(&[stored_map()], None),
    ]);
    let run = User::new().run(&["search", "--server", &mock.url]);
    assert_eq!(run.exits(0).prints("Corridor").stderr, "");
}

#[test]
fn a_cursor_that_comes_again_is_an_error() {
    let mock = Mock::replying(&["a", "b", "a"].map(|cursor| page(&[], Some(cursor))));
    User::new()
        .run(&["search", "--server", &mock.url])
        .fails_with("in a circle");
}

#[test]
fn search_prints_the_values_of_the_service() {
    let mock = Mock::replying(&[page(&[odd_map()], None)]);
    let run = User::new().run(&["search", "--json", "--server", &mock.url]);
    assert_eq!(run.exits(0).leaves_the_terminal_alone().json(), odd_map());
    run.prints(r"\u009b\u202e");
}

#[test]
fn upload_prints_the_values_of_the_service() {
    let mut solved = odd_map();
    solved["verification"] = json!({"status": "solvable", "reason": "a\tb", "new": 1});
    solved["difficulty"] = json!({"score": 1.5, "label": "trivial", "new": 2});
    let mock = Mock::replying(&[
        reply("201 Created", odd_map()),
        reply("200 OK", &solved["verification"]),
        reply("200 OK", &solved),
    ]);
    let run = User::new().run(&["upload", "corridor", "--json", "--server", &mock.url]);
    assert_eq!(run.exits(0).leaves_the_terminal_alone().json(), solved);
}
