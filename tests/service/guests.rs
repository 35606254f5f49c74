//! A guest's win on an undecided map, and claiming a guest's upload.

use serde_json::json;
use sokoban_testkit::Server;

use crate::support::*;

#[test]
fn a_guests_win_settles_a_map_but_takes_no_rank() {
    let server = with_an_unknown_map(TWO_PUSHES);
    let prove = |solution| server.post_json("/maps/1/proof", &json!({"solution": solution}));
    prove("R").problem(422, "invalid_solution");
    assert_eq!(server.status(1), "unknown");
    assert_eq!(prove("RR").json(200)["proved_by"], "player");
    assert_eq!(server.status(1), "solvable");
    assert_eq!(server.list("/maps/1/leaderboard"), json!([]));
    prove("RR").problem(409, "already_decided");

    let closed = Server::start_with(BINARY, &["--workers", "0", "--require-login"]);
    register(&closed, "author").upload(TWO_PUSHES);
    let reply = closed.post_json("/maps/1/proof", &json!({"solution": "RR"}));
    reply.problem(401, "login_required");
}

#[test]
fn only_a_maps_own_edit_token_claims_it_and_then_ends() {
    let server = without_workers();
    let [token, other] = [TWO_PUSHES, ROOM].map(|grid| {
        let edit_token = server.post("/maps", grid).json(201)["edit_token"].take();
        json!({"edit_token": edit_token})
    });
    let (user, stranger) = (register(&server, "claimant"), register(&server, "stranger"));
    user.rate(1, 5);
    server
        .post_json("/maps/1/claim", &token)
        .problem(401, "login_required");
    user.post_json("/maps/1/claim", &other)
        .problem(403, "forbidden");

    for _ in 0..2 {
        let map = user.post_json("/maps/1/claim", &token).json(200);
        assert_eq!(
            (&map["author"], &map["rating"]["count"]),
            (&json!("claimant"), &json!(0))
        );
    }
    assert_eq!(user.get("/me").json(200)["maps"], 1);
    assert_eq!(column(&server.list("/maps?q=claimant"), "id"), json!([1]));
    stranger
        .post_json("/maps/1/claim", &token)
        .problem(403, "forbidden");
    let guest = caller(&server, &token["edit_token"]);
    guest.delete("/maps/1").problem(401, "invalid_token");
    assert_eq!(user.delete("/maps/1").status, 204);
    assert_eq!(user.get("/me").json(200)["maps"], 0);
}
