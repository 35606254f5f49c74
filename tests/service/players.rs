//! Stars, records and leaderboards.

use serde_json::json;

use crate::support::*;

#[test]
fn a_user_has_one_rating_of_a_map() {
    let server = without_workers();
    let id = server.upload(TWO_PUSHES);
    let [builder, carrier, driver] =
        ["builder", "carrier", "driver"].map(|name| register(&server, name));
    let rating = || server.get("/maps/1").json(200)["rating"].take();
    builder.rate(id, 1);
    carrier.rate(id, 4);
    driver.rate(id, 4);
    let again = json!({"stars": 5, "comment": "Neat"});
    let voted = builder.send_json("PUT", "/maps/1/rating", &again).json(200);
    assert_eq!(voted["rating"], json!({"average": 4.33, "count": 3}));
    assert_eq!(rating(), voted["rating"]);
    let listed = server.list("/maps/1/ratings");
    assert_eq!(
        column(&listed, "user"),
        json!(["builder", "driver", "carrier"])
    );
    assert_eq!(column(&listed, "comment"), json!(["Neat", "", ""]));
    assert_eq!(builder.get("/maps/1/me").json(200)["rating"], listed[0]);

    operate(&server, &["moderator", "driver"]);
    driver.delete("/maps/1/ratings/builder");
    assert_eq!(rating(), json!({"average": 4.0, "count": 2}));
    carrier.delete("/maps/1/rating");
    driver.delete("/maps/1/rating");
    assert_eq!(rating(), json!({"average": null, "count": 0}));
}

#[test]
fn stars_are_whole_and_from_1_to_5() {
    let server = without_workers();
    server.upload(TWO_PUSHES);
    let builder = register(&server, "builder");
    let put = |body| builder.send_json("PUT", "/maps/1/rating", &body);
    for stars in [0.0, 6.0, -1.0, 3.5, 257.0] {
        put(json!({"stars": stars})).problem(422, "invalid_field");
    }
    put(json!({"stars": 3, "comment": "é".repeat(2001)})).problem(422, "invalid_field");
    put(json!({"stars": 3, "comment": "é".repeat(2000)})).json(200);
}

#[test]
fn leaderboards_keep_each_players_best_by_each_measure() {
    let server = without_workers();
    let id = server.upload(ROOM);
    let [builder, carrier, driver] =
        ["builder", "carrier", "driver"].map(|name| register(&server, name));
    // Pushing the box there and back is shorter than this stroll.
    let (stroll, detour) = ("10(ud)rRR", "rRRurrdLulldR");
    let first = builder.submit(id, stroll).json(201);
    assert_eq!(first["rank"], json!({"pushes": 1, "moves": 1}));
    let second = carrier.submit(id, detour).json(201);
    let expected = json!({
        "pushes": 4, "moves": 13, "improved": true, "rank": {"pushes": 2, "moves": 1},
        "players": 2, "assisted": false, "best": {"pushes": 2, "moves": 23}
    });
    assert_eq!(second, expected);
    assert_eq!(builder.submit(id, detour).json(201)["improved"], true);
    assert_eq!(builder.submit(id, stroll).json(201)["improved"], false);
    driver.submit(id, "3r").json(201);

    let by_pushes = server.list("/maps/1/leaderboard");
    assert_eq!(
        column(&by_pushes, "user"),
        json!(["driver", "builder", "carrier"])
    );
    assert_eq!(column(&by_pushes, "rank"), json!([1, 2, 3]));
    assert_eq!(column(&by_pushes, "moves"), json!([3, 23, 13]));
    let by_moves = server.list("/maps/1/leaderboard?by=moves");
    assert_eq!(
        column(&by_moves, "user"),
        json!(["driver", "carrier", "builder"])
    );
    assert_eq!(column(&by_moves, "pushes"), json!([2, 4, 4]));
    assert_eq!(server.get("/maps/1").json(200)["solved_by"], 3);
    assert_eq!(
        driver.get("/maps/1/me").json(200)["record"]["solution"],
        "rRR"
    );

    carrier.submit(server.upload(TWO_PUSHES), "rr").json(201);
    let overall = server.list("/leaderboard");
    assert_eq!(
        column(&overall, "user"),
        json!(["carrier", "driver", "builder"])
    );
    assert_eq!(
        overall[0],
        json!({"rank": 1, "user": "carrier", "solved": 2, "pushes": 6, "moves": 15,
               "assisted": false, "assisted_maps": 0})
    );
    assert_eq!(overall[2]["rank"], 3);
    assert_eq!(server.get("/users/carrier").json(200)["solved"], 2);
    assert_eq!(
        column(&column(&server.list("/users/carrier/solved"), "map"), "id"),
        json!([2, 1])
    );
}

#[test]
fn only_a_winning_solution_counts_and_it_decides_an_unknown_map() {
    let server = with_an_unknown_map(ROOM);
    let builder = register(&server, "builder");
    assert_eq!(
        builder.submit(1, "rrl3u").problem(422, "invalid_solution")["step"],
        5
    );
    builder.submit(1, "rr").problem(422, "invalid_solution");
    assert_eq!(server.list("/leaderboard"), json!([]));
    assert_eq!(server.status(1), "unknown");

    builder.submit(1, "rrr").json(201);
    let map = server.get("/maps/1").json(200);
    let expected = json!({
        "status": "solvable", "pushes": 2, "moves": 3, "optimal": false, "proved_by": "player",
        "reason": null
    });
    assert_eq!(map["verification"], expected);
    assert_eq!(map["difficulty"]["label"], "trivial");
}

#[test]
fn a_deleted_map_leaves_no_trace() {
    let server = without_workers();
    let [builder, carrier] = ["builder", "carrier"].map(|name| register(&server, name));
    builder
        .post_json(
            "/maps",
            &json!({"grid": ROOM, "title": "Dock", "tags": ["wide"]}),
        )
        .json(201);
    builder
        .post_json("/collections", &json!({"map_ids": [1]}))
        .json(201);
    carrier.rate(1, 5);
    carrier.submit(1, "rrr").json(201);
    assert_eq!(column(&server.list("/authors"), "maps"), json!([1]));
    server.get("/maps/1").json(200);

    assert_eq!(builder.delete("/maps/1").status, 204);
    server.get("/maps/1").problem(404, "not_found");
    for list in [
        "/maps?q=dock",
        "/tags",
        "/authors",
        "/leaderboard",
        "/users/carrier/solved",
    ] {
        assert_eq!(server.list(list), json!([]), "{list}");
    }
    assert_eq!(server.get("/collections/1").json(200)["count"], 0);
    let left = "SELECT 'job' FROM jobs UNION SELECT 'words' FROM search('dock')";
    assert!(sql(&server, left).is_empty());
    assert_eq!(server.upload(ROOM), 2);
}

#[test]
fn a_blocked_user_is_on_no_leaderboard_until_unblocked() {
    let server = without_workers();
    let [builder, carrier, driver] =
        ["builder", "carrier", "driver"].map(|name| register(&server, name));
    operate(&server, &["moderator", "driver"]);
    carrier.upload(TWO_PUSHES);
    let id = builder.upload(ROOM);
    builder.submit(id, "rRR").json(201);
    sql(&server, "INSERT INTO duel_wins VALUES (1, 2, 0), (2, 1, 0)");
    builder.upload(CORNERED);

    driver.send_json("PUT", "/users/builder/block", &json!({}));
    let second = carrier.submit(id, "udrRR").json(201);
    assert_eq!(second["rank"], json!({"pushes": 1, "moves": 1}));
    assert_eq!(second["players"], 1);
    let check = |users: serde_json::Value, ranks: serde_json::Value| {
        for path in [
            "/maps/2/leaderboard",
            "/maps/2/leaderboard?by=moves",
            "/leaderboard",
            "/leaderboard?by=moves",
            "/duels/leaderboard",
        ] {
            let board = server.list(path);
            assert_eq!(column(&board, "user"), users, "{path}");
            assert_eq!(column(&board, "rank"), ranks, "{path}");
        }
        assert_eq!(column(&server.list("/authors"), "name"), users);
    };
    check(json!(["carrier"]), json!([1]));
    driver.delete("/users/builder/block");
    check(json!(["builder", "carrier"]), json!([1, 2]));
}

#[test]
fn a_user_can_read_their_present_rank_and_all_that_they_have_solved() {
    let server = without_workers();
    let [room, _, hall] = [ROOM, CORNERED, TWO_PUSHES].map(|grid| server.upload(grid));
    let (slow, quick) = (register(&server, "slow"), register(&server, "quick"));
    let placing = || slow.get(&format!("/maps/{room}/me")).json(200)["placing"].take();
    assert_eq!(placing(), json!(null));
    slow.submit(room, "udrRR").json(201);
    quick.submit(room, "rRR").json(201);
    quick.submit(hall, "RR").json(201);
    assert_eq!(
        placing(),
        json!({"rank": {"pushes": 2, "moves": 2}, "players": 2})
    );
    assert_eq!(slow.get("/me/solved").json(200), json!({"map_ids": [room]}));
    server.get("/me/solved").problem(401, "login_required");
}
