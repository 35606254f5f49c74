//! Exporting and deleting an account.

use serde_json::{Value, json};
use sokoban_testkit::Server;

use crate::support::*;

/// `leaver` has map 1 and collection 1, and has solved and rated map 2. `stayer` has the reverse.
fn two_users(server: &Server) -> [Caller<'_>; 2] {
    let [leaver, stayer] = ["leaver", "stayer"].map(|name| register(server, name));
    let map = json!({"grid": TWO_PUSHES, "solution": "RR", "designer": "Leaver"});
    leaver.post_json("/maps", &map).json(201);
    stayer.upload(ROOM);
    let collection = json!({"map_ids": [1, 2], "designer": "leaver"});
    leaver.post_json("/collections", &collection).json(201);
    for solution in ["udrRR", "rRR"] {
        leaver.submit(2, solution).json(201);
    }
    leaver.get("/maps/2/solution").json(200);
    leaver.rate(2, 4);
    stayer.submit(1, "RR").json(201);
    stayer.rate(1, 5);
    sql(server, "INSERT INTO duel_wins VALUES (1, 2, 0)");
    [leaver, stayer]
}

/// Every text in every table, apart from the search index's own.
fn all_text(server: &Server) -> String {
    let queries = sql(
        server,
        "SELECT printf('SELECT CAST(%s AS TEXT) FROM %s WHERE %s NOT NULL', c.name, t.name, c.name)
         FROM pragma_table_list AS t, pragma_table_info(t.name) AS c
         WHERE t.type = 'table' AND c.type = 'TEXT'",
    );
    sql(server, &queries.join(" UNION ALL "))
        .join("\n")
        .to_lowercase()
}

#[track_caller]
fn assert_gone(server: &Server, leaver: &Caller) {
    leaver.get("/me").problem(401, "invalid_token");
    server.get("/users/leaver").problem(404, "not_found");
    assert!(all_text(server).contains("stayer"));
    assert!(!all_text(server).contains("leaver"));
    let solved = server.get("/maps/2").json(200);
    assert_eq!(
        (&solved["solved_by"], &solved["rating"]["count"]),
        (&json!(0), &json!(0))
    );
    assert_eq!(solved["best_solutions"]["pushes"]["user"], json!(null));
    for path in [
        "/maps?q=leaver",
        "/maps/2/leaderboard",
        "/duels/leaderboard",
    ] {
        assert_eq!(server.list(path), json!([]), "{path}");
    }
    let past = server.list("/collections/2/leaderboard?until=9999-01-01T00:00:00Z");
    assert_eq!(past, json!([]));
}

fn with_a_second_collection(stayer: &Caller) {
    stayer
        .post_json("/collections", &json!({"map_ids": [2]}))
        .json(201);
}

#[test]
fn the_export_holds_all_that_the_user_stored_and_no_secret() {
    let server = without_workers();
    let [leaver, _] = two_users(&server);
    let reply = leaver.get("/me/export");
    let export = reply.json(200);
    assert_eq!(export["user"]["name"], "leaver");
    assert_eq!(export["user"]["race_wins"], 2);
    for (list, field, expected) in [
        ("maps", "grid", json!([TWO_PUSHES])),
        ("uploaded_solutions", "solutions", json!([["RR"]])),
        ("collections", "map_ids", json!([[1, 2]])),
        ("records", "solution", json!(["rRR", "rRR"])),
        ("records", "by", json!(["pushes", "moves"])),
        ("past_records", "moves", json!([5, 5])),
        ("ratings", "stars", json!([4])),
        ("help_taken", "map_id", json!([2])),
    ] {
        assert_eq!(column(&export[list], field), expected, "{list}");
    }
    assert!(!reply.text.contains("argon2"));
    assert_eq!(
        operate(&server, &["export-user", "LEAVER"]).stdout,
        reply.text.as_bytes()
    );
    assert_eq!(
        register(&server, "new").get("/me/export").json(200)["maps"],
        json!([])
    );
}

#[test]
fn public_maps_stay_without_an_author_unless_the_user_says_otherwise() {
    let server = without_workers();
    let [leaver, stayer] = two_users(&server);
    with_a_second_collection(&stayer);
    let delete = |body: Value| leaver.send_json("DELETE", "/me", &body);
    delete(json!({"password": "not my password"})).problem(403, "wrong_password");
    delete(json!({"password": PASSWORD, "maps": "burn"})).problem(400, "bad_request");
    assert_eq!(server.get("/maps/1").json(200)["author"], "leaver");
    assert_eq!(delete(json!({"password": PASSWORD})).status, 204);
    assert_gone(&server, &leaver);
    for path in ["/maps/1", "/collections/1"] {
        assert_eq!(server.get(path).json(200)["author"], json!(null));
    }
    assert_eq!(
        column(&server.list("/leaderboard"), "user"),
        json!(["stayer"])
    );

    // Whoever takes the name inherits nothing.
    let namesake = register(&server, "leaver");
    namesake.delete("/maps/1").problem(403, "forbidden");
    assert_eq!(namesake.submit(2, "rRR").json(201)["assisted"], false);
}

#[test]
fn more_maps_than_one_write_handles_all_go_or_all_stay() {
    let file: String = (1..=210).map(|pushes| corridor(pushes) + "\n").collect();
    for (maps, left) in [("delete", "0"), ("keep", "210")] {
        let server = without_workers();
        let leaver = register(&server, "leaver");
        leaver.post("/imports", &file).json(201);
        let body = json!({"password": PASSWORD, "maps": maps});
        assert_eq!(leaver.send_json("DELETE", "/me", &body).status, 204);
        assert_eq!(sql(&server, "SELECT count(*) || '' FROM maps"), [left]);
        assert!(!all_text(&server).contains("leaver"));
    }
}

#[test]
fn a_running_service_forgets_whom_the_operator_deletes() {
    let server = without_workers();
    let [leaver, stayer] = two_users(&server);
    with_a_second_collection(&stayer);
    server.get("/maps/1").json(200);
    for refused in [
        &["delete-user", "leaver"][..],
        &["delete-user", "nobody", "--maps", "keep"],
    ] {
        assert_eq!(operate(&server, refused).status.code(), Some(84));
    }
    assert!(
        operate(&server, &["delete-user", "leaver", "--maps", "delete"])
            .status
            .success()
    );
    wait_until(|| server.get("/maps/1").status == 404);
    assert_gone(&server, &leaver);
    server.get("/collections/1").problem(404, "not_found");
    assert_eq!(server.list("/leaderboard"), json!([]));
}

#[test]
fn private_things_go_even_when_public_ones_stay() {
    let server = without_workers();
    let leaver = register(&server, "leaver");
    leaver.upload(ROOM);
    leaver
        .post("/maps/1/revisions?visibility=private", TWO_PUSHES)
        .json(201);
    let import = leaver
        .post("/imports?visibility=private", corridor(5))
        .json(201);
    let export = leaver.get("/me/export");
    assert_eq!(
        export.json(200)["collections"][0]["share_key"],
        import["share_key"]
    );
    assert!(export.header("cache-control").contains("no-store"));
    assert_eq!(
        leaver
            .send_json("DELETE", "/me", &json!({"password": PASSWORD}))
            .status,
        204
    );
    let left = "SELECT 'map ' || id FROM maps UNION ALL SELECT 'collection' FROM collections";
    assert_eq!(sql(&server, left), ["map 1"]);
    assert_eq!(column(&server.list("/maps"), "id"), json!([1]));
}
