//! Invite codes, and what a moderator does about users.

use serde_json::json;
use sokoban_testkit::Server;

use crate::support::*;

fn moderator(server: &Server) -> Caller<'_> {
    let moderator = register(server, "moderator");
    assert!(
        operate(server, &["moderator", "moderator"])
            .status
            .success()
    );
    moderator
}

#[test]
fn an_invite_code_closes_registration() {
    let server = Server::start_with(BINARY, &["--invite-code", "room 12", "--workers", "0"]);
    assert_eq!(server.get("/service").json(200)["invite_required"], true);
    let join = |invite: Option<&str>| {
        server.post_json(
            "/users",
            &json!({"name": "pupil", "password": PASSWORD, "invite": invite}),
        )
    };
    join(None).problem(403, "invite_required");
    join(Some("room 13")).problem(403, "wrong_invite");
    join(Some("room 12\n")).json(201);
    join(None).problem(403, "invite_required");
    assert_eq!(
        operate(&server, &["--invite-code", " "]).status.code(),
        Some(84)
    );
}

#[test]
fn a_moderator_finds_users_by_name_and_by_block() {
    let server = without_workers();
    let moderator = moderator(&server);
    for name in ["Pupil_1", "pupil22"] {
        register(&server, name);
    }
    moderator.send_json(
        "PUT",
        "/users/pupil22/block",
        &json!({"reason": " Rude titles "}),
    );
    for (query, names) in [
        ("", json!(["pupil22", "Pupil_1", "moderator"])),
        ("q=UPI", json!(["pupil22", "Pupil_1"])),
        ("q=_", json!(["Pupil_1"])),
        ("blocked=true", json!(["pupil22"])),
        ("blocked=false&q=pupil", json!(["Pupil_1"])),
    ] {
        assert_eq!(
            column(&moderator.list(&format!("/users?{query}")), "name"),
            names,
            "{query}"
        );
    }
    let reasons = column(&moderator.list("/users"), "block_reason");
    assert_eq!(reasons, json!(["Rude titles", null, null]));
    assert!(!server.get("/users/pupil22").text.contains("Rude"));
}

#[test]
fn a_blocked_user_sees_why_plays_as_a_guest_and_can_leave() {
    let server = without_workers();
    let (moderator, pupil) = (moderator(&server), register(&server, "pupil"));
    let id = pupil.upload(ROOM);
    let block =
        |reason: &str| moderator.send_json("PUT", "/users/pupil/block", &json!({"reason": reason}));
    block(&"x".repeat(501)).problem(422, "invalid_field");
    assert_eq!(block("rude titles").status, 204);
    let credentials = json!({"name": "pupil", "password": PASSWORD});
    let change = json!({"password": PASSWORD, "new_password": PASSWORD});
    for refusal in [
        pupil.get("/me"),
        pupil.submit(id, "rRR"),
        pupil.post("/maps", TWO_PUSHES),
        pupil.delete("/maps/1"),
        pupil.send_json("PUT", "/me/password", &change),
        server.post_json("/tokens", &credentials),
    ] {
        let detail = refusal.problem(403, "blocked")["detail"].take();
        assert!(
            detail.as_str().unwrap().ends_with(": rude titles"),
            "{detail}"
        );
    }
    assert_eq!(
        pupil.get("/maps/1/me").json(200),
        server.get("/maps/1/me").json(200)
    );
    pupil
        .post_json("/maps/1/hint", &json!({"moves": ""}))
        .json(200);
    let proof = pupil.post_json("/maps/1/proof", &json!({"solution": "rRR"}));
    assert_eq!(proof.json(200)["status"], "solvable");
    let begun = pupil.post_json("/maps/1/plays", &json!({"event": "begun"}));
    assert_eq!(begun.status, 204);
    assert_eq!(
        pupil.get("/me/export").json(200)["user"]["block_reason"],
        "rude titles"
    );
    assert_eq!(pupil.delete("/tokens/current").status, 204);
    pupil.get("/me").problem(401, "invalid_token");
}

#[test]
fn a_moderator_removes_all_that_one_user_has_posted() {
    let server = without_workers();
    let (moderator, pupil) = (moderator(&server), register(&server, "pupil"));
    let (kept, removed) = (moderator.upload(ROOM), pupil.upload(TWO_PUSHES));
    pupil
        .post_json("/collections", &json!({"map_ids": [kept, removed]}))
        .json(201);
    pupil.submit(kept, "rRR").json(201);
    pupil.rate(kept, 1);
    moderator.submit(kept, "udrRR").json(201);
    moderator
        .delete("/users/moderator/posts")
        .problem(403, "forbidden");
    assert_eq!(moderator.delete("/users/pupil/posts").status, 204);

    assert_eq!(column(&server.list("/maps"), "id"), json!([kept]));
    assert!(!server.get("/maps/1").text.contains("pupil"));
    assert_eq!(server.list("/collections"), json!([]));
    assert_eq!(server.list("/maps/1/ratings"), json!([]));
    assert_eq!(
        column(&server.list("/leaderboard"), "user"),
        json!(["moderator"])
    );
    let profile = pupil.get("/me").json(200);
    assert_eq!(
        (&profile["maps"], &profile["solved"]),
        (&json!(0), &json!(0))
    );
}
