//! Records that were won with help.

use serde_json::{Value, json};

use crate::support::*;

const LONG: &str = "udrRR";
const SHORT: &str = "rRR";

fn submit_assisted(player: &Caller, id: i64, solution: &str) -> Value {
    let body = json!({"solution": solution, "assisted": true});
    player
        .post_json(&format!("/maps/{id}/solutions"), &body)
        .json(201)
}

/// Each line's user, moves and mark.
fn lines(api: &impl Api, path: &str) -> Value {
    let line = |it: &Value| json!([it["user"], it["moves"], it["assisted"]]);
    api.list(path)
        .as_array()
        .unwrap()
        .iter()
        .map(line)
        .collect()
}

#[test]
fn every_route_that_gives_help_marks_that_users_later_wins() {
    let server = without_workers();
    let map = json!({"grid": ROOM, "solution": SHORT});
    server.post_json("/maps", &map).json(201);
    let other = server.upload(TWO_PUSHES);
    server
        .post_json("/collections", &json!({"map_ids": [1, other]}))
        .json(201);
    let hint = |moves: &str| json!({"moves": moves});
    for (nth, (method, path, body, is_help)) in [
        ("GET", "/maps/1/solution", json!({}), true),
        ("GET", "/maps/1/solution?by=moves", json!({}), true),
        ("POST", "/maps/1/hint", hint(""), true),
        ("POST", "/maps/1/hint", hint("urrD"), true),
        (
            "GET",
            "/collections/1/export?solutions=true",
            json!({}),
            true,
        ),
        ("GET", "/collections/1/export", json!({}), false),
        ("POST", "/maps/1/hint", hint(SHORT), false),
    ]
    .into_iter()
    .enumerate()
    {
        let player = register(&server, &format!("player{nth}"));
        assert_eq!(player.send_json(method, path, &body).status, 200, "{path}");
        assert_eq!(
            player.get("/maps/1/me").json(200)["helped"],
            is_help,
            "{path}"
        );
        let denial = json!({"solution": SHORT, "assisted": false});
        let submitted = player.post_json("/maps/1/solutions", &denial).json(201);
        assert_eq!(submitted["assisted"], is_help, "{path} {body}");
        // No solution of this one is known, so the export gives none away.
        assert_eq!(
            player.get(&format!("/maps/{other}/me")).json(200)["helped"],
            false
        );
    }
    // A lapsed login is no reason to refuse what a guest gets.
    caller(&server, &json!("lapsed"))
        .get("/maps/1/solution")
        .json(200);
}

#[test]
fn an_assisted_win_never_replaces_an_unassisted_record() {
    let server = without_workers();
    let id = server.upload(ROOM);
    let [honest, helped] = ["honest", "helped"].map(|name| register(&server, name));
    honest.submit(id, LONG).json(201);
    let shorter = submit_assisted(&honest, id, SHORT);
    assert_eq!(
        (&shorter["improved"], &shorter["assisted"]),
        (&json!(false), &json!(true))
    );
    assert_eq!(
        honest.get("/maps/1/me").json(200)["record"]["solution"],
        LONG
    );
    // The map keeps the shorter solution, but nobody is named as its holder.
    let best = &server.get("/maps/1").json(200)["best_solutions"]["moves"];
    assert_eq!((&best["moves"], &best["user"]), (&json!(3), &json!(null)));

    submit_assisted(&helped, id, SHORT);
    server
        .post_json("/collections", &json!({"map_ids": [id]}))
        .json(201);
    let check = |all: Value, unassisted: Value| {
        for path in [
            "/maps/1/leaderboard",
            "/leaderboard",
            "/collections/1/leaderboard",
        ] {
            for by in ["pushes", "moves"] {
                assert_eq!(lines(&server, &format!("{path}?by={by}")), all, "{path}");
                let path = format!("{path}?by={by}&assisted=false");
                assert_eq!(lines(&server, &path), unassisted, "{path}");
                assert_eq!(server.list(&path)[0]["rank"], 1);
            }
        }
    };
    check(
        json!([["helped", 3, true], ["honest", 5, false]]),
        json!([["honest", 5, false]]),
    );
    assert_eq!(server.list("/users/helped/solved")[0]["assisted"], true);

    // A longer win without help takes the place of an assisted record.
    assert_eq!(helped.submit(id, "ududrRR").json(201)["improved"], true);
    let both = json!([["honest", 5, false], ["helped", 7, false]]);
    check(both.clone(), both);
    assert_eq!(server.get("/maps/1").json(200)["solved_by"], 2);
}

#[test]
fn the_mark_travels_with_a_file_of_solutions() {
    let server = without_workers();
    let [room, hall] = [ROOM, TWO_PUSHES].map(|grid| server.upload(grid));
    let [first, second, third] = ["first", "second", "third"].map(|it| register(&server, it));
    submit_assisted(&first, room, SHORT);
    first.submit(hall, "RR").json(201);
    let file = first.get("/me/solutions/export").text;
    second.post("/solutions", &file).json(200);
    third.post("/solutions?assisted=true", &file).json(200);
    let totals = server.list("/leaderboard");
    assert_eq!(column(&totals, "assisted_maps"), json!([1, 1, 2]));
}

#[test]
fn help_with_a_private_copy_counts_even_after_the_copy_is_deleted() {
    let server = without_workers();
    let (id, player) = (server.upload(ROOM), register(&server, "player"));
    player.post("/maps?visibility=private", ROOM).json(201);
    player
        .post_json("/maps/2/hint", &json!({"moves": ""}))
        .json(200);
    assert_eq!(player.delete("/maps/2").status, 204);
    assert_eq!(player.submit(id, SHORT).json(201)["assisted"], true);
}

#[test]
fn a_mark_in_the_query_of_one_win_is_refused_and_not_dropped() {
    let server = without_workers();
    let (id, player) = (server.upload(ROOM), register(&server, "player"));
    let path = format!("/maps/{id}/solutions?assisted=true");
    player
        .post_json(&path, &json!({"solution": "rRR"}))
        .problem(400, "bad_request");
    assert_eq!(server.list("/leaderboard"), json!([]));
}
