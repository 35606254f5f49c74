//! Sending a request again with its `Idempotency-Key`.

use serde_json::json;

use crate::support::*;
use crate::updates::set;

const KEY: &str = "0123456789abcdef0123456789abcdef";

fn send(api: &impl Api, path: &str, key: &str, body: &str) -> Reply {
    api.send_with("POST", path, &[("idempotency-key", key)], body.as_bytes())
}

#[test]
fn a_guest_gets_the_same_thing_and_token_again_even_after_a_restart() {
    let mut server = without_workers();
    for (path, body, made) in [
        ("/maps", TWO_PUSHES, "/maps/1"),
        ("/maps?visibility=private", ROOM, "/maps/2"),
        ("/collections", "{}", "/collections/1"),
    ] {
        let key = format!("{KEY}{path}");
        let first = send(&server, path, &key, body);
        assert!(!first.has_header("idempotent-replayed"));
        server.restart(&["--workers", "0"]);
        let again = send(&server, path, &key, body);
        assert_eq!(again.json(201), first.json(201));
        assert_eq!(again.header("location"), format!("/api/v1{made}"));
        assert_eq!(again.header("idempotent-replayed"), "true");
        let guest = caller(&server, &again.json(201)["edit_token"]);
        assert_eq!(guest.delete(made).status, 204);
        send(&server, path, &key, body).problem(404, "not_found");
    }
}

#[test]
fn tries_that_overlap_store_one_thing() {
    let server = without_workers();
    let owner = register(&server, "owner");
    let file = set(&[(5, "Five"), (6, "Six")]);
    for (path, body) in [
        ("/maps", TWO_PUSHES),
        ("/maps?visibility=private", TWO_PUSHES),
        ("/maps/1/revisions", ROOM),
        ("/collections", "{}"),
        ("/imports", &file),
        ("/imports?collection=1", &file),
    ] {
        let post = || send(&owner, path, path, body).json(201);
        let replies = std::thread::scope(|scope| {
            [(); 6]
                .map(|()| scope.spawn(post))
                .map(|sent| sent.join().unwrap())
        });
        assert!(replies.iter().all(|reply| *reply == replies[0]), "{path}");
    }
    assert_eq!(sql(&server, "SELECT title FROM maps").len(), 5);
}

#[test]
fn a_key_belongs_to_one_request_of_one_caller() {
    let server = without_workers();
    let [owner, other] = ["owner", "other"].map(|name| register(&server, name));
    // A request that stored nothing does not use its key up.
    send(&owner, "/maps", KEY, "PX\n").problem(422, "invalid_map");
    send(&owner, "/maps", KEY, TWO_PUSHES).json(201);
    for (path, body) in [
        ("/maps", ROOM),
        ("/maps?title=Other", TWO_PUSHES),
        ("/maps/1/revisions", TWO_PUSHES),
        ("/imports", TWO_PUSHES),
    ] {
        send(&owner, path, KEY, body).problem(422, "idempotency_key_reused");
    }
    send(&other, "/maps", KEY, TWO_PUSHES).problem(409, "duplicate_map");
    send(&server, "/maps", KEY, TWO_PUSHES).problem(409, "duplicate_map");
    send(&server, "/maps", &"k".repeat(256), ROOM).problem(400, "bad_request");

    sql(
        &server,
        "UPDATE receipts SET created_at = created_at - 8 * 86400",
    );
    send(&other, "/maps", KEY, ROOM).json(201);
    assert_eq!(sql(&server, "SELECT outcome FROM receipts"), ["2"]);
}

#[test]
fn a_replay_does_not_show_a_map_that_has_been_claimed() {
    let server = without_workers();
    let path = "/maps?visibility=private";
    let token = send(&server, path, KEY, ROOM).json(201)["edit_token"].take();
    let claim = json!({"edit_token": token});
    let claimed = register(&server, "owner").post_json("/maps/1/claim", &claim);
    assert_eq!(claimed.json(200)["author"], "owner");
    send(&server, path, KEY, ROOM).problem(404, "not_found");
}
